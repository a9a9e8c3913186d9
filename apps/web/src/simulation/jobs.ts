import {
  type Avalanche,
  avalanche,
  type BlockResult,
  type Flip,
  type Input,
  type Measurement,
  mapRegisters,
  measure,
  type RegisterMap,
  runBlock,
} from '@roundscope/analysis';
import type { Operation } from '@roundscope/cipher-core';
import { findVariant, loadProgram } from '@roundscope/workbench';

export interface RunRequest extends Input {
  variant: string;
  operation: Operation;
}

export interface Exploration {
  /** The reference's value for everything in the operation's flow. */
  trace: Uint8Array;
  /** Null where the firmware has no routine for the operation. */
  map: RegisterMap | null;
}

const programOf = (variant: string) => loadProgram(findVariant(variant));

/** Everything that pages ask of a worker. */
export const jobs = {
  /** A key schedule has no output of its own to compare, so it is checked by encrypting with it. */
  async run(request: RunRequest): Promise<BlockResult> {
    const direction = request.operation === 'decrypt' ? 'decrypt' : 'encrypt';
    return runBlock(await programOf(request.variant), { ...request, direction });
  },

  async explore(request: RunRequest): Promise<Exploration> {
    const program = await programOf(request.variant);
    const { operation, key, block } = request;
    return {
      trace: program.core.trace(operation, key, block),
      map: program.entries[operation] === undefined ? null : mapRegisters(program, request),
    };
  },

  async avalanche(request: RunRequest & { flip: Flip }): Promise<Avalanche> {
    const { core } = await programOf(request.variant);
    return avalanche(core, request.operation, request, request.flip);
  },

  async measure(variant: string): Promise<Measurement> {
    return measure(await programOf(variant));
  },
};

export type Jobs = typeof jobs;

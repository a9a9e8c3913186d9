import {
  type AttackReport,
  type Avalanche,
  avalanche,
  type BlockResult,
  type CtrResult,
  counterAfter,
  type Flip,
  type Input,
  type InstructionMix,
  instructionMix,
  type Measurement,
  mapRegisters,
  measure,
  type OnProgress,
  type Program,
  type RegisterMap,
  runBlock,
  runCtr,
  type StepPair,
  stepPairs,
  type TraceSet,
  type TTestReport,
  trialsOf,
} from '@roundscope/analysis';
import type { SourceFile } from '@roundscope/assembler';
import type { Operation } from '@roundscope/cipher-core';
import type { Range } from '@roundscope/machine';
import { findVariant, loadProgram } from '@roundscope/workbench';
import type { Campaign, Survey, SurveyRequest, TraceRequest } from './leakage-jobs.ts';
import { scenarioJobs } from './scenario-jobs.ts';
import { snippetJobs } from './snippet-jobs.ts';
import type { Checked } from './source-jobs.ts';
import { trailJobs } from './trail-jobs.ts';

export interface Code {
  variant: string;
  /** The user's edit of its sources, if there is one. */
  files: readonly SourceFile[] | null;
}

export interface RunRequest extends Code, Input {
  operation: Operation;
  trial: number | null;
}

export interface Exploration {
  /** The reference's value for everything in the operation's flow. */
  trace: Uint8Array;
  /** Null where the firmware has no routine for the operation. */
  map: RegisterMap | null;
  statics: Range;
}

const sourceJobs = () => import('./source-jobs.ts');
const leakageJobs = () => import('./leakage-jobs.ts');

async function programOf(code: Code): Promise<Program> {
  return code.files ? (await sourceJobs()).editedProgram(code) : loadProgram(findVariant(code.variant));
}

const settingOf = ({ cipher }: Program, { trial }: RunRequest) =>
  trial === null ? undefined : trialsOf(cipher)[trial];

/** Everything that pages ask of a worker. */
export const jobs = {
  ...scenarioJobs,
  ...snippetJobs,
  ...trailJobs,
  /** A key schedule has no output of its own to compare, so it is checked by encrypting with it. */
  async run(request: RunRequest): Promise<BlockResult> {
    const direction = request.operation === 'decrypt' ? 'decrypt' : 'encrypt';
    const program = await programOf(request);
    return runBlock(program, { ...request, direction, setting: settingOf(program, request) });
  },

  async explore(request: RunRequest): Promise<Exploration> {
    const program = await programOf(request);
    const { operation, key, block } = request;
    return {
      statics: program.image.statics,
      trace: program.core.trace(operation, key, block),
      map:
        program.entries[operation] === undefined
          ? null
          : mapRegisters(program, { ...request, setting: settingOf(program, request) }),
    };
  },

  async avalanche(request: RunRequest & { flip: Flip }): Promise<Avalanche> {
    const { core } = await loadProgram(findVariant(request.variant));
    return avalanche(core, request.operation, request, request.flip);
  },

  async stepPairs({ variant, key, block, apart }: RunRequest & { apart: number }): Promise<StepPair[]> {
    const { core } = await loadProgram(findVariant(variant));
    return stepPairs(core, key, [block, counterAfter(block, apart)]);
  },

  async counterMode(request: RunRequest & { message: Uint8Array }): Promise<CtrResult> {
    return runCtr(await programOf(request), request);
  },

  async measure(variant: string): Promise<Measurement> {
    return measure(await loadProgram(findVariant(variant)));
  },

  /** Costs from one input each, which is quick and nearly always the same. Null where that fails: `measure` says why. */
  async glance(ids: readonly string[]): Promise<(Measurement | null)[]> {
    return Promise.all(
      ids.map((id) =>
        loadProgram(findVariant(id))
          .then((program) => measure(program, undefined, 1))
          .catch(() => null),
      ),
    );
  },

  async instructionMix(request: Code & { operation: Operation }): Promise<InstructionMix | null> {
    return instructionMix(await programOf(request), request.operation);
  },

  /** A variant's assembly, or the disassembly of one that is written in C. */
  async sources(variant: string): Promise<SourceFile[]> {
    return (await sourceJobs()).sourcesOf(variant);
  },

  /** The sources and a header, ready for a user's own build. The key and block are for prepared tables. */
  async export(code: Code & Partial<Input>): Promise<SourceFile[]> {
    return (await sourceJobs()).exportCode(code);
  },

  async check(code: Code): Promise<Checked> {
    return (await (await sourceJobs()).examined(code)).checked;
  },

  async surveyLeakage(request: SurveyRequest): Promise<Survey> {
    return (await leakageJobs()).survey(await programOf(request), request);
  },

  async powerTrace(request: TraceRequest): Promise<Float32Array> {
    return (await leakageJobs()).firstTrace(await programOf(request), request);
  },

  async tTest(request: Campaign, onProgress?: OnProgress<TTestReport>): Promise<TTestReport> {
    return (await leakageJobs()).runTTest(await programOf(request), request, onProgress);
  },

  async attack(
    request: Campaign & { round: number },
    onProgress?: OnProgress<AttackReport>,
  ): Promise<AttackReport> {
    return (await leakageJobs()).runAttack(await programOf(request), request, onProgress);
  },

  async zipTraces(request: Campaign & { set: TraceSet }, onProgress?: OnProgress<never>): Promise<Blob> {
    return (await leakageJobs()).zipTraces(await programOf(request), request, onProgress);
  },
};

export type Jobs = typeof jobs;

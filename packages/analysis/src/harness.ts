import type { Direction } from '@roundscope/cipher-core';
import {
  type CallBuffer,
  type CallResult,
  InputError,
  type Machine,
  type Observer,
  type Range,
  SeededRandom,
} from '@roundscope/machine';
import type { Input } from './inputs.ts';
import { keysBytes, type Program, ROUTINE_NAME, type Routine } from './program.ts';
import { TableKeeper } from './table-keeper.ts';

export interface RunOptions {
  /** Chooses the junk in the registers and SRAM, and a masked routine's randomness. */
  seed?: number;
  /** Moves the buffers up by as much of this as the SRAM allows. */
  shift?: number;
  /** A masked routine's random bytes, in place of the seed's. */
  random?: Uint8Array;
  cycleLimit?: number;
  /** Watches the routine that was asked for, and not a key schedule that runs first. */
  observer?: Observer;
  /** A run of the key schedule on the same key, which then need not run again. */
  schedule?: Pick<RunResult, 'output' | 'statics'>;
}

export interface RunResult extends CallResult {
  /** The block afterwards, or the round keys that a schedule wrote. */
  output: Uint8Array;
  /** The static data afterwards. */
  statics: Uint8Array;
  /** The prepared tables that had to be built for this run, which costs no cycles. */
  rebuiltTables: string[];
}

/** Space between buffers, so that a write just past one is not taken for a write to the next. */
const GAP = 8;
/** What gaps and shifts always leave to the stack. */
const STACK_ROOM = 512;

export function isDirection(routine: Routine): routine is Direction {
  return routine === 'encrypt' || routine === 'decrypt';
}

/** The routine that makes a routine's round keys, if the code has to. */
export function scheduleFor({ keys, entries }: Program, routine: Routine): Routine | null {
  if (keys !== 'own' || !isDirection(routine)) return null;
  return routine === 'decrypt' && entries.decryptKeySetup !== undefined ? 'decryptKeySetup' : 'keySchedule';
}

function missing({ mode }: Program, routine: Routine): InputError {
  const reason =
    mode === 'ctr' && routine === 'decrypt'
      ? ' It is for counter mode, which decrypts by encrypting the same counter blocks again.'
      : '';
  return new InputError(`This code has no ${ROUTINE_NAME[routine]} routine.${reason}`);
}

/** Calls a program's routines as a C caller would, each from a fresh machine state. */
export class Harness {
  readonly program: Program;
  private readonly machine: Machine;
  private readonly tables: TableKeeper;

  constructor(program: Program) {
    this.program = program;
    this.machine = program.target.createMachine(program.image);
    this.tables = new TableKeeper(program, this.machine);
  }

  /** Runs a routine, after the key schedule that it needs. Throws a Fault if either stops. */
  run(routine: Routine, input: Input, options: RunOptions = {}): RunResult {
    const { program, machine } = this;
    const entry = program.entries[routine];
    if (entry === undefined) throw missing(program, routine);
    const { seed = 0, shift, cycleLimit, observer } = options;
    const buffers = this.buffers(routine, shift);

    let contents = [input.key];
    let statics: Uint8Array | undefined;
    if (isDirection(routine)) {
      const setup = scheduleFor(program, routine);
      const schedule = setup && (options.schedule ?? this.run(setup, input, { seed, shift, cycleLimit }));
      const keys =
        schedule?.output ?? (program.keys === 'master' ? input.key : program.core.keySchedule(input.key));
      // A key schedule may have left something in static data, but nothing else of its run carries over.
      statics = schedule?.statics;
      contents = [input.block, keys, options.random ?? new SeededRandom(~seed).bytes(program.randomBytes)];
    }

    machine.reset(seed);
    if (statics) machine.cells.set(statics, program.image.statics.start);
    const rebuiltTables = isDirection(routine) ? this.tables.place(input) : [];
    buffers.forEach((buffer, index) => {
      if (contents[index]) machine.cells.set(contents[index], buffer.start);
    });
    const result = machine.call({
      entry,
      arguments: buffers.map((buffer) => buffer.start),
      buffers,
      cycleLimit,
      observer,
    });
    const output = this.read(buffers[isDirection(routine) ? 0 : 1]);
    return { ...result, output, statics: this.read(program.image.statics), rebuiltTables };
  }

  /** Runs on, unguarded, from where the cycle limit stopped a routine. */
  resume(steps: number, observer: Observer): void {
    for (let step = 0; step < steps; step++) this.machine.step(observer);
  }

  /** A routine's buffers, in the order of its arguments. `keys` lies at one address for all routines. */
  buffers(routine: Routine, shift = 0): CallBuffer[] {
    const { cipher, target, image, keys, randomBytes } = this.program;
    const { sram, alignment, name } = target.device;
    const sizes = [Math.max(cipher.blockBytes, cipher.keyBytes), keysBytes(this.program), randomBytes];
    if (keys === 'master') sizes[0] = cipher.blockBytes;

    const first = Math.max(sram.start, image.statics.end);
    const spare = sram.end - first - sizes.reduce((sum, size) => sum + size);
    if (spare < 0) {
      const has = sram.end - sram.start;
      throw new InputError(
        `The block, keys and static data need ${has - spare} bytes of SRAM, and the ${name} has ${has}.`,
      );
    }
    const slack = Math.max(0, spare - STACK_ROOM);
    const gap = slack >= sizes.length * GAP ? GAP : 0;
    let next = first + Math.min(shift, slack - sizes.length * gap);
    const [inputAt, keysAt, randomAt] = sizes.map((size) => {
      const start = Math.ceil((next + gap) / alignment) * alignment;
      next = start + size;
      return start;
    });

    const buffer = (name: string, start: number, size: number, writable: boolean): CallBuffer => ({
      name,
      start,
      end: start + size,
      writable,
    });
    const keysName = keys === 'master' ? 'the key' : 'the round keys';
    if (!isDirection(routine)) {
      return [buffer('the key', inputAt, cipher.keyBytes, false), buffer(keysName, keysAt, sizes[1], true)];
    }
    return [
      buffer('the block', inputAt, cipher.blockBytes, true),
      buffer(keysName, keysAt, sizes[1], false),
      ...(randomBytes > 0 ? [buffer('the random bytes', randomAt, randomBytes, false)] : []),
    ];
  }

  private read({ start, end }: Range): Uint8Array {
    return this.machine.cells.slice(start, end);
  }
}

import { Fault } from '@roundscope/machine';
import { Harness, isDirection } from './harness.ts';
import { sameBytes } from './hex.ts';
import { edgeInputs, type Input, knownInput, randomInputs } from './inputs.ts';
import { type Program, type Routine, routinesOf } from './program.ts';

export type Failure = { routine: Routine; input: Input } & (
  | { kind: 'fault'; fault: Fault }
  | { kind: 'wrong'; expected: Uint8Array; actual: Uint8Array }
);

export interface Verification {
  correct: boolean;
  /** True when every routine kept the calling convention. */
  abi: boolean;
  /** How many inputs each routine was given. */
  inputs: number;
  /** The first failure of each routine that failed. */
  failures: Failure[];
  clobbered: { routine: Routine; registers: string[] }[];
}

export interface VerifyOptions {
  randomInputs?: number;
  cycleLimit?: number;
}

const SEED = 0x76657269;

/** Steps of 7 bring every buffer across a 256-byte boundary, where a pointer's high byte starts to matter. */
const shiftFor = (trial: number): number => (trial === 0 ? 0 : 256 - ((trial * 7) % 256));

/** What a routine must give, or null for a key schedule whose layout is its own: the blocks check that one. */
function expectedOutput({ core, keys }: Program, routine: Routine, { key, block }: Input): Uint8Array | null {
  if (isDirection(routine)) return core.run(routine, key, block);
  return routine === 'keySchedule' && keys === 'standard' ? core.keySchedule(key) : null;
}

/** Checks every routine against the C reference on the known, edge and seeded random inputs. */
export function verify(program: Program, options: VerifyOptions = {}): Verification {
  const { cipher } = program;
  const harness = new Harness(program);
  const inputs = [
    knownInput(cipher),
    ...edgeInputs(cipher),
    ...randomInputs(cipher, options.randomInputs ?? 33, SEED),
  ];
  const failures: Failure[] = [];
  const clobbered: Verification['clobbered'] = [];

  for (const routine of routinesOf(program)) {
    const registers = new Set<string>();
    for (const [trial, input] of inputs.entries()) {
      try {
        const run = harness.run(routine, input, {
          seed: trial,
          shift: shiftFor(trial),
          cycleLimit: options.cycleLimit,
        });
        for (const register of run.clobbered) registers.add(register);
        const expected = expectedOutput(program, routine, input);
        if (!expected || sameBytes(run.output, expected)) continue;
        failures.push({ kind: 'wrong', routine, input, expected, actual: run.output });
      } catch (fault) {
        if (!(fault instanceof Fault)) throw fault;
        failures.push({ kind: 'fault', routine, input, fault });
      }
      break;
    }
    if (registers.size > 0) clobbered.push({ routine, registers: [...registers] });
  }
  return {
    correct: failures.length === 0,
    abi: clobbered.length === 0,
    inputs: inputs.length,
    failures,
    clobbered,
  };
}

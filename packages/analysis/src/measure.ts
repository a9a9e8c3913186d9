import { footprint } from './footprint.ts';
import { Harness } from './harness.ts';
import { edgeInputs, knownInput, randomInputs } from './inputs.ts';
import { keysBytes, type Program, ROUTINES, type Routine } from './program.ts';

/** A routine that the code lacks is null. */
export type PerRoutine = Record<Routine, number | null>;

export interface Measurement {
  /** The most that any of the seeded inputs took. */
  cycles: PerRoutine;
  /** The fewest, which differs only where timing depends on data. */
  fewestCycles: PerRoutine;
  bytes: PerRoutine & { total: number; padding: number };
  ram: { block: number; keys: number; static: number; stack: number; total: number };
}

const RANDOM_INPUTS = 9;
const SEED = 0x6d656173;

/** Runs every routine on a fixed set of inputs. Throws a Fault if one stops. */
export function measure(program: Program, cycleLimit?: number): Measurement {
  const { cipher, image, entries } = program;
  const harness = new Harness(program);
  const inputs = [knownInput(cipher), ...edgeInputs(cipher), ...randomInputs(cipher, RANDOM_INPUTS, SEED)];

  const absent = () => Object.fromEntries(ROUTINES.map((routine) => [routine, null])) as PerRoutine;
  const [cycles, fewestCycles, bytes] = [absent(), absent(), absent()];
  let stack = 0;
  for (const routine of ROUTINES) {
    const entry = entries[routine];
    if (entry === undefined) continue;
    const runs = inputs.map((input, seed) => harness.run(routine, input, { seed, cycleLimit }));
    cycles[routine] = Math.max(...runs.map((run) => run.cycles));
    fewestCycles[routine] = Math.min(...runs.map((run) => run.cycles));
    bytes[routine] = footprint(image, [entry]).flash;
    stack = Math.max(stack, ...runs.map((run) => run.stackBytes));
  }

  const whole = footprint(
    image,
    ROUTINES.flatMap((routine) => entries[routine] ?? []),
  );
  const ram = { block: cipher.blockBytes, keys: keysBytes(program), static: whole.ram, stack };
  return {
    cycles,
    fewestCycles,
    bytes: { ...bytes, total: whole.flash, padding: whole.padding },
    ram: { ...ram, total: ram.block + ram.keys + ram.static + ram.stack },
  };
}

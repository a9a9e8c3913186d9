import type { Observer } from '@roundscope/machine';
import { type Harness, isDirection, scheduleFor } from '../harness.ts';
import { type Clue, theRoutine } from '../judging/clue.ts';
import type { Routine } from '../program.ts';
import type { Outcome, Trial } from '../trials.ts';
import { Path } from './path.ts';
import { isBalanced, type SecretBranch, SecretTracker } from './secret-tracker.ts';
import { SECRET, type Taint } from './taint.ts';

/** Every input and prepared table is secret. Of what a key schedule left, only the parts that came from the key are. */
function secretsOnEntry(harness: Harness, routine: Routine, shift: number, scheduled?: Taint): Taint {
  const { target, image, prepare } = harness.program;
  const taint = new Uint8Array(target.device.sram.end);
  const buffers = harness.buffers(routine, shift);
  const { statics } = image;
  // First, because a fixed buffer lies among the static data.
  if (scheduled) taint.set(scheduled.subarray(statics.start, statics.end), statics.start);
  const secret = buffers.filter(({ role }) => (isDirection(routine) ? role !== 'out' : role === 'in'));
  for (const { start, end } of secret) taint.fill(SECRET, start, end);
  const setup = scheduleFor(harness.program, routine);
  if (scheduled && setup) {
    const { start, end } = harness.buffers(setup, shift)[1];
    taint.set(scheduled.subarray(start, end), buffers[1].start);
  }
  for (const { memory, address, bytes } of prepare?.tables ?? [])
    if (memory === 'sram') taint.fill(SECRET, address, address + bytes);
  return taint;
}

function consequence(branch: SecretBranch): string {
  const { instruction, arms } = branch;
  if (instruction.target === undefined) return 'Its destinations cannot be shown to cost the same.';
  if (!arms)
    return 'Its arms could not be followed to where they meet, so they cannot be shown to cost the same.';
  if (arms.loops) return 'It decides how often a loop runs.';
  const paths =
    branch.time === undefined ? 'The paths through the secret branch that leads to it' : 'Its arms';
  return isBalanced(branch)
    ? `${paths} all take ${arms.most} cycles, so the time is the same, but the power drawn may show which ran.`
    : `${paths} take from ${arms.fewest} to ${arms.most} cycles to meet again.`;
}

function branchClue(routine: Routine, trial: Trial, branch: SecretBranch): Clue {
  const { instruction, time } = branch;
  return {
    severity: isBalanced(branch) ? 'warning' : 'error',
    kind: 'timing',
    message: `${theRoutine(routine)} has a ${instruction.kind} (${instruction.mnemonic}) that depends on secret data. ${consequence(branch)}`,
    address: instruction.address,
    witness: time === undefined ? undefined : { routine, ...trial, time },
  };
}

/** One routine's run on one trial, with its secrets followed. */
interface Followed {
  trial: Trial;
  tracker: SecretTracker;
  path: Path;
}

/** Each secret branch at its worst over several runs, and for choice in a run that reached it. */
function worstBranches(runs: readonly Followed[]): { trial: Trial; branch: SecretBranch }[] {
  const rank = (branch: SecretBranch) => (isBalanced(branch) ? 0 : 2) + (branch.time === undefined ? 0 : 1);
  const worst = new Map<number, { trial: Trial; branch: SecretBranch }>();
  for (const { trial, tracker } of runs) {
    for (const [address, branch] of tracker.branches) {
      const known = worst.get(address);
      if (!known || rank(branch) > rank(known.branch)) worst.set(address, { trial, branch });
    }
  }
  return [...worst.values()];
}

function partingClue(routine: Routine, fastest: Followed, slowest: Followed): Clue {
  const time = slowest.path.partsFrom(fastest.path);
  const message =
    `${theRoutine(routine)} took from ${fastest.path.cycles} to ${slowest.path.cycles} cycles, and its fastest and ` +
    "slowest runs part here. The path may depend on a register that was never set, or on a buffer's address.";
  return {
    severity: 'error',
    kind: 'timing',
    message,
    address: slowest.path.addresses[time],
    witness: { routine, ...slowest.trial, time },
  };
}

/**
 * Names every branch, skip and indirect jump that depends on a secret, on each routine's first trial. Where cycles
 * vary, it does so on the fastest and slowest trials too, and names where those part.
 */
export function timingClues(
  harness: Harness,
  outcomes: readonly Outcome[],
  trials: readonly Trial[],
  cycleLimit?: number,
): Clue[] {
  const { program } = harness;
  const followed = new Map<string, Followed>();
  const follow = (routine: Routine, index: number): Followed => {
    const known = followed.get(`${routine} ${index}`);
    if (known) return known;
    const trial = trials[index];
    const setup = outcomes.find((other) => other.routine === scheduleFor(program, routine));
    const scheduled = setup && follow(setup.routine, index).tracker.taint;
    const tracker = new SecretTracker(program, secretsOnEntry(harness, routine, trial.shift, scheduled));
    const path = new Path();
    const observer: Observer = {
      start: (cells) => tracker.start(cells),
      step(step) {
        path.step(step);
        tracker.step(step);
      },
    };
    harness.run(routine, trial.input, { ...trial, cycleLimit, schedule: setup?.runs[index], observer });
    const run = { trial, tracker, path };
    followed.set(`${routine} ${index}`, run);
    return run;
  };

  return outcomes.flatMap(({ routine, runs }) => {
    if (runs.length === 0) return [];
    const cycles = runs.map((run) => run.cycles);
    const [first, fastest, slowest] = [cycles[0], Math.min(...cycles), Math.max(...cycles)].map((count) =>
      follow(routine, cycles.indexOf(count)),
    );
    const branches = worstBranches([first, fastest, slowest]);
    const clues = branches.map(({ trial, branch }) => branchClue(routine, trial, branch));
    if (fastest === slowest) return clues;
    const parting = partingClue(routine, fastest, slowest);
    const named = clues.some(({ severity, address }) => severity === 'error' && address === parting.address);
    return named ? clues : [...clues, parting];
  });
}

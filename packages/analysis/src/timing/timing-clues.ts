import type { Range } from '@roundscope/machine';
import { type Harness, isDirection, scheduleFor } from '../harness.ts';
import { type Clue, theRoutine } from '../judging/clue.ts';
import type { Routine } from '../program.ts';
import type { Outcome, Trial } from '../trials.ts';
import { isBalanced, type SecretBranch, SecretTracker } from './secret-tracker.ts';
import { SECRET, type Taint } from './taint.ts';

/** Every input is secret. Of what a key schedule left, only the parts that came from the key are. */
function secretsOnEntry(harness: Harness, routine: Routine, shift: number, scheduled?: Taint): Taint {
  const { target, image } = harness.program;
  const taint = new Uint8Array(target.device.sram.end);
  const buffers = harness.buffers(routine, shift);
  for (const { start, end } of isDirection(routine) ? buffers : [buffers[0]]) taint.fill(SECRET, start, end);
  const inherited: Range[] = [buffers[1], image.statics];
  if (scheduled) for (const { start, end } of inherited) taint.set(scheduled.subarray(start, end), start);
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

function spreadClues({ routine, runs }: Outcome): Clue[] {
  const cycles = runs.map((run) => run.cycles);
  const [fewest, most] = [Math.min(...cycles), Math.max(...cycles)];
  if (fewest === most) return [];
  const message =
    `${theRoutine(routine)} took from ${fewest} to ${most} cycles, and the place is unknown: no uneven branch on a ` +
    "secret was found. The path may depend on a register that was never set, or on a buffer's address.";
  return [{ severity: 'error', kind: 'timing', message }];
}

/** Names every branch, skip and indirect jump that depends on a secret, in each routine that returned on `trial`. */
export function timingClues(
  harness: Harness,
  outcomes: readonly Outcome[],
  trial: Trial,
  cycleLimit?: number,
): Clue[] {
  const { program } = harness;
  const left = new Map<Routine | null, Taint>();
  return outcomes.flatMap((outcome) => {
    const { routine, runs } = outcome;
    if (runs.length === 0) return [];
    const setup = scheduleFor(program, routine);
    const tracker = new SecretTracker(
      program,
      secretsOnEntry(harness, routine, trial.shift, left.get(setup)),
    );
    const schedule = outcomes.find((other) => other.routine === setup)?.runs[0];
    harness.run(routine, trial.input, { ...trial, cycleLimit, schedule, observer: tracker });
    left.set(routine, tracker.taint);

    const branches = [...tracker.branches.values()];
    const clues = branches.map((branch) => branchClue(routine, trial, branch));
    return branches.every(isBalanced) ? [...clues, ...spreadClues(outcome)] : clues;
  });
}

import type { Observer } from '@roundscope/machine';
import type { Harness } from '../harness.ts';
import type { Outcome, Trial } from '../trials.ts';
import { type Clue, theRoutine } from './clue.ts';
import { untilFault } from './fault-clue.ts';

/** Calls a routine with interrupts off and then on, and warns if it returns with them the other way. */
export function interruptClues(
  harness: Harness,
  { routine, runs }: Outcome,
  trial: Trial,
  cycleLimit?: number,
): Clue[] {
  const flag = harness.program.target.device.abi.interruptEnable;
  if (!flag || runs.length === 0) return [];
  const { cell, mask } = flag;
  return [0, mask].flatMap((atEntry): Clue[] => {
    let cells: Uint8Array;
    let changedAt: number | undefined;
    const observer: Observer = {
      start(live) {
        cells = live;
        cells[cell] = (cells[cell] & ~mask) | atEntry;
      },
      step({ instruction }) {
        changedAt = (cells[cell] & mask) === atEntry ? undefined : (changedAt ?? instruction.address);
      },
    };
    const fault = untilFault(() => harness.run(routine, trial.input, { ...trial, cycleLimit, observer }));
    if (fault || changedAt === undefined) return [];
    const [before, after] = atEntry ? ['enabled', 'disabled'] : ['disabled', 'enabled'];
    const message = `${theRoutine(routine)} returns with interrupts ${after} when it is called with them ${before}. Save the flag before this instruction, and restore it.`;
    return [{ severity: 'warning', kind: 'abi', message, address: changedAt }];
  });
}

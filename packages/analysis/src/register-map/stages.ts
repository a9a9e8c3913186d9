import type { Flow } from '@roundscope/cipher-core';
import { isRegisterCell, type Recording } from '@roundscope/machine';
import type { Dictionary } from './fingerprint.ts';
import type { Holding, Place, StageMap } from './register-map.ts';

export interface StagesRequest {
  flow: Flow;
  dictionary: Dictionary;
  holdings: readonly Holding[];
  recording: Recording;
  stackFloor: number;
}

/** Chooses among a byte's copies, for a stage that is reached at `time` and whose moves are over by `settled`. */
function placeOf(
  copies: readonly Holding[],
  time: number,
  settled: number,
  stackFloor: number,
): Place | null {
  const made = copies.filter(({ from }) => from <= settled);
  if (made.length === 0) return null;
  const needed = made.filter(({ lastRead }) => lastRead >= time);
  const used = needed.reduce<Holding | undefined>(
    (best, copy) => (best && best.lastRead >= copy.lastRead ? best : copy),
    undefined,
  );
  const spill = needed.find(({ cell }) => !isRegisterCell(cell) && cell >= stackFloor);
  return { cell: (used ?? made[made.length - 1]).cell, spill: spill?.cell ?? null };
}

/** Finds when the code reaches each stage's state, and where that state then lies. */
export function findStages({ flow, dictionary, holdings, recording, stackFloor }: StagesRequest): StageMap[] {
  const copiesOf: Holding[][] = dictionary.names.map(() => []);
  for (const holding of holdings) copiesOf[holding.name]?.push(holding);

  // A compiler may move or spill a finished word before it starts on the next thing, so a stage settles only then.
  const computations = holdings
    .filter((holding) =>
      holding.name < 0 ? holding.kind === 'temporary' : copiesOf[holding.name][0] === holding,
    )
    .filter(({ from, kind }) => from > 0 && kind !== 'key')
    .map(({ from }) => from);
  const settleAfter = (time: number): number =>
    (computations.find((from) => from > time) ?? recording.steps + 1) - 1;

  const firstLoad = holdings.find(({ from, kind }) => from > 0 && kind === 'state')?.from ?? 0;
  const loaded = computations.includes(firstLoad) ? 0 : settleAfter(firstLoad);

  let previous = 0;
  return flow.stages.map(({ state }, stage) => {
    const copies = state.map(({ offset, bytes }) =>
      Array.from({ length: bytes }, (_, byte) => copiesOf[dictionary.byOffset[offset + byte]] ?? []),
    );
    const bytes = copies.flat();
    // The input is in memory from the start, so its stage is reached when the code has loaded what it first needs.
    const arrivals =
      stage === 0
        ? bytes.flat().filter(({ from }) => from <= loaded)
        : bytes.flatMap((holdings) => holdings[0] ?? []);
    const time = Math.max(previous, ...arrivals.map(({ from }) => from));
    previous = time;
    const settled = settleAfter(time);
    return {
      cycle: bytes.every((holdings) => holdings.length > 0) ? recording.cycle[time] : null,
      time,
      places: copies.map((word) => word.map((holdings) => placeOf(holdings, time, settled, stackFloor))),
    };
  });
}

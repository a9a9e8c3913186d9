/** Hears how many of the traces are done, and now and then gets the results so far. */
export type OnProgress<Report> = (done: number, total: number, report?: Report) => void;

const STEPS_A_DECADE = [1, 2, 3, 5, 7];
const FIRST_CHECKPOINT = 10;
const NOTICES = 50;

/** Takes traces one by one, and reports at round numbers of them, evenly spread on a log scale. */
export function accumulate<Report>(
  total: number,
  take: (index: number) => void,
  report: (traces: number) => Report,
  onProgress?: OnProgress<Report>,
): Report {
  const stride = Math.min(500, Math.ceil(total / NOTICES));
  for (let done = 1; done < total; done++) {
    take(done - 1);
    const isRound = done >= FIRST_CHECKPOINT && STEPS_A_DECADE.includes(done / 10 ** (`${done}`.length - 1));
    // A report also adds to the history that later ones carry, so it is made even if nobody listens.
    const sofar = isRound ? report(done) : undefined;
    if (sofar || done % stride === 0) onProgress?.(done, total, sofar);
  }
  take(total - 1);
  return report(total);
}

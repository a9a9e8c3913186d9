const WARM_UP_ROUNDS = 3;
const TIMED_ROUNDS = 11;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * The median of each sampler's results, after a warm-up. They take turns, so that a busy spell on the machine falls
 * on all of them alike.
 */
export function interleavedMedians(samplers: readonly (() => number)[]): number[] {
  const rounds = Array.from({ length: WARM_UP_ROUNDS + TIMED_ROUNDS }, () =>
    samplers.map((sample) => sample()),
  );
  return samplers.map((_, i) => median(rounds.slice(WARM_UP_ROUNDS).map((round) => round[i])));
}

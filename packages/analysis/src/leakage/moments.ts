/** The running mean and variance of each sample, by Welford's method. */
export class Moments {
  count = 0;
  readonly mean: Float64Array;
  /** The sum of squared differences from the mean. */
  readonly spread: Float64Array;

  constructor(samples: number) {
    this.mean = new Float64Array(samples);
    this.spread = new Float64Array(samples);
  }

  add(trace: Float32Array): void {
    const { mean, spread } = this;
    const share = 1 / ++this.count;
    for (let i = 0; i < mean.length; i++) {
      const difference = trace[i] - mean[i];
      mean[i] += difference * share;
      spread[i] += difference * (trace[i] - mean[i]);
    }
  }
}

/** Stands for the infinite t of two constants that differ, which JSON and charts cannot hold. */
const GREATEST_T = 9999;

/** Welch's t for each sample. */
export function welch(a: Moments, b: Moments): Float32Array {
  const [shareA, shareB] = [a, b].map(({ count }) => 1 / (count * (count - 1)));
  return Float32Array.from(a.mean, (mean, i) => {
    const t = (mean - b.mean[i]) / Math.sqrt(a.spread[i] * shareA + b.spread[i] * shareB);
    return Number.isNaN(t) ? 0 : Math.max(-GREATEST_T, Math.min(GREATEST_T, t));
  });
}

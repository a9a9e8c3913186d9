export type Goal = { atLeast: number } | { under: number };

export interface Figure {
  label: string;
  value: number;
  unit: string;
  goal?: Goal;
}

/** A figure that could not be measured here, and why. */
export interface Missing {
  label: string;
  reason: string;
}

export interface Subject {
  /** What `npm run bench -- NAME` calls it. */
  name: string;
  title: string;
  measure(): Promise<(Figure | Missing)[]>;
}

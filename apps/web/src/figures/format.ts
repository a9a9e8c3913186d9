export function formatCount(count: number | null): string {
  return count === null ? '–' : count.toLocaleString('en-US');
}

/** The class that gives a state word its colour. There are eight, and a word's name always stands beside it. */
export function colourClass(word: number | undefined): string {
  return word === undefined ? 'plain' : `word-${word % 8}`;
}

export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}

/** A word's byte numbers as it is written, most significant first. */
export function writtenOrder(bytes: number): number[] {
  return Array.from({ length: bytes }, (_, index) => bytes - 1 - index);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

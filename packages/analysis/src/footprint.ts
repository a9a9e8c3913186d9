import type { Image, Piece } from '@roundscope/machine';

export interface Footprint {
  /** Code, tables, and the initial values of `.data`. */
  flash: number;
  /** Flash left unused to align those. */
  padding: number;
  /** `.data` and `.bss`. */
  ram: number;
}

function sum(pieces: Piece[], amount: (piece: Piece) => number): number {
  return pieces.reduce((total, piece) => total + amount(piece), 0);
}

/** What a linker would keep for the routines at these addresses, with shared parts counted once. */
export function reachedPieces({ pieces }: Image, entries: readonly number[]): Piece[] {
  const reached = new Set(
    pieces.filter(
      ({ kind, address, size }) =>
        kind === 'flash' && entries.some((entry) => entry >= address && entry < address + size),
    ),
  );
  // A set's iterator also visits what is added on the way.
  for (const piece of reached) for (const index of piece.references) reached.add(pieces[index]);
  return [...reached];
}

export function footprint(image: Image, entries: readonly number[]): Footprint {
  const reached = reachedPieces(image, entries);
  const inFlash = reached.filter(({ kind }) => kind !== 'bss');
  const inRam = reached.filter(({ kind }) => kind !== 'flash');
  return {
    flash: sum(inFlash, ({ size }) => size),
    padding: sum(inFlash, ({ padding }) => padding),
    ram: sum(inRam, ({ size }) => size),
  };
}

import type { Cipher, Core, Operation, Preparation, PreparedTable } from '@roundscope/cipher-core';
import type { Image, Target } from '@roundscope/machine';

/**
 * What a routine's `keys` argument holds: what the code's own key schedule wrote, the specification's round keys,
 * or the key itself.
 */
export type KeyLayout = 'own' | 'standard' | 'master';

export type Routine = Operation | 'decryptKeySetup';

export const ROUTINES: readonly Routine[] = ['keySchedule', 'encrypt', 'decrypt', 'decryptKeySetup'];

export const ROUTINE_NAME: Readonly<Record<Routine, string>> = {
  keySchedule: 'key schedule',
  encrypt: 'encryption',
  decrypt: 'decryption',
  decryptKeySetup: 'decryption key setup',
};

export interface PlacedTable extends PreparedTable {
  /** A byte address in its memory. */
  address: number;
}

/** Firmware for one cipher on one device, with the reference that it must match. */
export interface Program {
  cipher: Cipher;
  core: Core;
  target: Target;
  image: Image;
  /** The byte address of each routine that it has. */
  entries: Partial<Record<Routine, number>>;
  keys: KeyLayout;
  /** The size of the `keys` argument, unless that is the key itself. */
  roundKeyBytes: number;
  /** The fresh randomness that a masked routine takes per block. */
  randomBytes: number;
  /** `ctr` where `encrypt` only turns a counter block into keystream. There is then no `decrypt`. */
  mode?: 'ctr';
  /** The tables that must be filled from the key and the counter block before `encrypt` is called. */
  prepare?: Omit<Preparation, 'tables'> & { tables: PlacedTable[] };
}

export function keysBytes({ keys, cipher, roundKeyBytes }: Program): number {
  return keys === 'master' ? cipher.keyBytes : roundKeyBytes;
}

export function routinesOf(program: Program): Routine[] {
  return ROUTINES.filter((routine) => program.entries[routine] !== undefined);
}

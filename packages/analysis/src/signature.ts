import type { Direction } from '@roundscope/cipher-core';
import type { Program, Routine } from './program.ts';

/** `in` is the block, or a key schedule's key. `out` is where the result goes, if not over `in` or into `keys`. */
export type Role = 'in' | 'keys' | 'random' | 'out';

/** How a routine is given its buffers. */
export interface Signature {
  /** What the argument registers hold, in order: a buffer's address, or a constant. */
  arguments: readonly (Role | number)[];
  /** The buffers that lie where the code expects them. */
  fixed: Partial<Record<Role, number>>;
}

export function isDirection(routine: Routine): routine is Direction {
  return routine === 'encrypt' || routine === 'decrypt';
}

export function signatureOf({ signatures, randomBytes }: Program, routine: Routine): Signature {
  const masked = isDirection(routine) && randomBytes > 0;
  return (
    signatures?.[routine] ?? { arguments: masked ? ['in', 'keys', 'random'] : ['in', 'keys'], fixed: {} }
  );
}

export function hasOwnOutput({ arguments: passed, fixed }: Signature): boolean {
  return passed.includes('out') || fixed.out !== undefined;
}

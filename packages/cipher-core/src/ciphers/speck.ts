import type { Cipher } from '../cipher.ts';

export const speckCiphers: Cipher[] = [];

import type { Cipher } from '../cipher.ts';

export const mcryptonCiphers: Cipher[] = [];

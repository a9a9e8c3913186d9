import type { Cipher } from '../cipher.ts';

export const simonCiphers: Cipher[] = [];

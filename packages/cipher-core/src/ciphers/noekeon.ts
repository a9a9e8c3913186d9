import type { Cipher } from '../cipher.ts';

export const noekeonCiphers: Cipher[] = [];

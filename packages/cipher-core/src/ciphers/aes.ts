import type { Cipher } from '../cipher.ts';

export const aesCiphers: Cipher[] = [];

import type { Cipher } from '../cipher.ts';

export const kasumiCiphers: Cipher[] = [];

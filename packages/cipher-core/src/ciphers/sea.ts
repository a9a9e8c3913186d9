import type { Cipher } from '../cipher.ts';

export const seaCiphers: Cipher[] = [];

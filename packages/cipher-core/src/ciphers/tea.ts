import type { Cipher } from '../cipher.ts';

export const teaCiphers: Cipher[] = [];

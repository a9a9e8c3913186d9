import type { Cipher } from '../cipher.ts';

export const ideaCiphers: Cipher[] = [];

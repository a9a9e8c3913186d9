import type { Cipher } from '../cipher.ts';

export const desCiphers: Cipher[] = [];

import type { Cipher } from '../cipher.ts';

export const presentCiphers: Cipher[] = [];

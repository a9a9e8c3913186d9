import type { Cipher } from '../cipher.ts';

export const katanCiphers: Cipher[] = [];

import type { Manifest } from '../manifest.ts';

export const aes: Manifest = { family: 'aes', ciphers: [], assembly: [], compiledFor: [] };

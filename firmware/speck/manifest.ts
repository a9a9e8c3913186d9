import type { Manifest } from '../manifest.ts';

export const speck: Manifest = { family: 'speck', ciphers: [], assembly: [], compiledFor: [] };

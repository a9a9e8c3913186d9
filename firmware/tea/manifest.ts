import type { Manifest } from '../manifest.ts';

export const tea: Manifest = { family: 'tea', ciphers: [], assembly: [], compiledFor: [] };

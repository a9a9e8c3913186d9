import type { Manifest } from '../manifest.ts';

export const simon: Manifest = { family: 'simon', ciphers: [], assembly: [], compiledFor: [] };

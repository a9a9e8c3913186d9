import type { Manifest } from '../manifest.ts';

export const sea: Manifest = { family: 'sea', ciphers: [], assembly: [], compiledFor: [] };

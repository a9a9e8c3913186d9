import type { Manifest } from '../manifest.ts';

export const present: Manifest = { family: 'present', ciphers: [], assembly: [], compiledFor: [] };

import type { Manifest } from '../manifest.ts';

export const idea: Manifest = { family: 'idea', ciphers: [], assembly: [], compiledFor: [] };

import type { Manifest } from '../manifest.ts';

export const des: Manifest = { family: 'des', ciphers: [], assembly: [], compiledFor: [] };

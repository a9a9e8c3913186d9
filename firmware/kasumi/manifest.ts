import type { Manifest } from '../manifest.ts';

export const kasumi: Manifest = { family: 'kasumi', ciphers: [], assembly: [], compiledFor: [] };

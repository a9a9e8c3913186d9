import type { Manifest } from '../manifest.ts';

export const katan: Manifest = { family: 'katan', ciphers: [], assembly: [], compiledFor: [] };

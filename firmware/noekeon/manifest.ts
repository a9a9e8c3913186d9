import type { Manifest } from '../manifest.ts';

export const noekeon: Manifest = { family: 'noekeon', ciphers: [], assembly: [], compiledFor: [] };

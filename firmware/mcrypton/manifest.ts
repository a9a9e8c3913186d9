import type { Manifest } from '../manifest.ts';

export const mcrypton: Manifest = { family: 'mcrypton', ciphers: [], assembly: [], compiledFor: [] };

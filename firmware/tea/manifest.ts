import type { Manifest } from '../manifest.ts';

export const tea: Manifest = {
  family: 'tea',
  ciphers: ['tea'],
  assembly: [
    {
      device: 'attiny45',
      style: 'compact',
      summary:
        'One Feistel round serves both halves and both directions, and one 40-bit shift gives both shifted words.',
      keys: 'master',
      routines: ['decrypt'],
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

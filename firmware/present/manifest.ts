import type { Manifest } from '../manifest.ts';

export const present: Manifest = {
  family: 'present',
  ciphers: ['present-80'],
  assembly: [
    {
      device: 'attiny45',
      style: 'compact',
      summary:
        'Permutes the bits first, so that the S-box is a few logic instructions on eight nibbles at once, and makes each round key as it goes.',
      keys: 'master',
      routines: ['decrypt'],
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

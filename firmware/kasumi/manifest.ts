import type { Manifest } from '../manifest.ts';

export const kasumi: Manifest = {
  family: 'kasumi',
  ciphers: ['kasumi'],
  assembly: [
    {
      device: 'attiny45',
      style: 'compact',
      summary:
        'Splits the quadratic S9 into three small tables, with S7 in their spare bits, and derives each subkey on use.',
      keys: 'master',
      routines: ['decrypt'],
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

import type { Manifest } from '../manifest.ts';

export const sea: Manifest = {
  family: 'sea',
  ciphers: ['sea-96-8'],
  assembly: [
    {
      device: 'attiny45',
      style: 'compact',
      summary:
        'Keeps the block and the key in registers, with one loop for both directions and keys made on the fly.',
      keys: 'master',
      routines: ['decrypt'],
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

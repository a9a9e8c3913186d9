import type { Manifest } from '../manifest.ts';

export const des: Manifest = {
  family: 'des',
  ciphers: ['des', 'desx', 'desl', 'desxl'],
  assembly: [
    {
      device: 'attiny45',
      style: 'compact',
      summary:
        'Keeps the key state in seven registers and wires PC-2 and P bit by bit, with one body for both directions.',
      keys: 'master',
      routines: ['decrypt'],
      ciphers: { desxl: {} },
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

import type { Manifest } from '../manifest.ts';

const AVR_FILES = { includes: ['simon.inc', 'words.inc'], borrowed: { 'words.inc': 'speck' } };

export const simon: Manifest = {
  family: 'simon',
  ciphers: ['simon-64-96', 'simon-64-128', 'simon-128-128', 'simon-128-192', 'simon-128-256'],
  assembly: [
    {
      device: 'atmega128',
      style: 'fast',
      summary: 'Keeps the block in registers and runs four rounds a loop.',
      ...AVR_FILES,
    },
    {
      device: 'atmega128',
      style: 'small',
      summary: 'Runs one round a loop, ordered so that the swap of the two words costs nothing.',
      ...AVR_FILES,
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

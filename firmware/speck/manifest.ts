import type { Manifest } from '../manifest.ts';

export const speck: Manifest = {
  family: 'speck',
  ciphers: ['speck-64-96', 'speck-64-128', 'speck-128-128', 'speck-128-192', 'speck-128-256'],
  assembly: [
    {
      device: 'atmega128',
      style: 'fast',
      summary: 'Unrolls the rounds, so the rotation by a byte only renames registers.',
      includes: ['speck.inc', 'words.inc'],
    },
    {
      device: 'atmega128',
      style: 'small',
      summary: 'Runs one round a loop, and rotates by a byte as it xors the key in.',
      includes: ['speck.inc', 'words.inc'],
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

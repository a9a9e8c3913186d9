import type { Manifest } from '../manifest.ts';

export const mcrypton: Manifest = {
  family: 'mcrypton',
  ciphers: ['mcrypton-64', 'mcrypton-96', 'mcrypton-128'],
  assembly: [
    {
      device: 'attiny45',
      style: 'compact',
      summary:
        'Keeps the nibbles packed in registers, permutes them by masked exchanges, and makes keys on the fly.',
      keys: 'master',
      routines: ['decrypt'],
      ciphers: { 'mcrypton-96': {} },
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

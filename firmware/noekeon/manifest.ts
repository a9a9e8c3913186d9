import type { Manifest } from '../manifest.ts';

export const noekeon: Manifest = {
  family: 'noekeon',
  ciphers: ['noekeon-direct', 'noekeon-indirect'],
  assembly: [
    {
      device: 'attiny45',
      style: 'compact',
      summary:
        'Works on the block in place, and splits Theta in two so that decryption needs no key of its own.',
      keys: 'master',
      routines: ['decrypt'],
      ciphers: { 'noekeon-direct': {} },
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

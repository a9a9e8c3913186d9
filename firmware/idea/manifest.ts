import type { Manifest } from '../manifest.ts';

export const idea: Manifest = {
  family: 'idea',
  ciphers: ['idea'],
  assembly: [
    {
      device: 'attiny45',
      style: 'compact',
      summary:
        'Stores no subkeys, and multiplies by shifts in constant time. Decryption inverts each subkey on use, so is slow.',
      keys: 'master',
      routines: ['decrypt'],
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

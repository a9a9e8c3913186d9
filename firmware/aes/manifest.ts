import type { Manifest } from '../manifest.ts';

export const aes: Manifest = {
  family: 'aes',
  ciphers: ['aes-128', 'aes-192', 'aes-256'],
  assembly: [],
  compiledFor: ['atmega128', 'msp430f1611'],
};

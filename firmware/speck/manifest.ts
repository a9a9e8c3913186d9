import type { Manifest } from '../manifest.ts';

export const speck: Manifest = {
  family: 'speck',
  ciphers: ['speck-64-96', 'speck-64-128', 'speck-128-128', 'speck-128-192', 'speck-128-256'],
  assembly: [],
  compiledFor: ['atmega128', 'msp430f1611'],
};

import type { Manifest } from '../manifest.ts';

export const simon: Manifest = {
  family: 'simon',
  ciphers: ['simon-64-96', 'simon-64-128', 'simon-128-128', 'simon-128-192', 'simon-128-256'],
  assembly: [],
  compiledFor: ['atmega128', 'msp430f1611'],
};

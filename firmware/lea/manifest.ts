import type { Manifest } from '../manifest.ts';

const MSP430_SHORT_KEY = { includes: ['short-key-rounds.inc', 'state.inc', 'words.inc'], roundKeyBytes: 384 };

export const lea: Manifest = {
  family: 'lea',
  ciphers: ['lea-128', 'lea-192', 'lea-256'],
  assembly: [
    {
      device: 'atmega128',
      style: 'fast',
      summary:
        'Keeps the block in registers and runs four rounds a loop, so rotations by a byte cost nothing.',
      includes: ['fast-long-keys.inc', 'fast.inc', 'words.inc'],
      ciphers: {
        'lea-128': { includes: ['fast.inc', 'words.inc'], roundKeyBytes: 384 },
        'lea-192': {},
        'lea-256': {},
      },
    },
    {
      device: 'msp430f1611',
      style: 'fast',
      summary: 'Keeps the block in registers and runs four rounds a loop, so no word ever has to move.',
      includes: ['long-key-rounds.inc', 'state.inc', 'words.inc'],
      ciphers: {
        'lea-128': MSP430_SHORT_KEY,
        'lea-192': { roundKeyBytes: 676 },
        'lea-256': { roundKeyBytes: 772 },
      },
    },
    {
      device: 'msp430f1611',
      style: 'fastest',
      summary:
        'Unrolls every round and makes the constants immediates, which spends flash to save the loops.',
      ciphers: { 'lea-128': MSP430_SHORT_KEY },
    },
    {
      device: 'msp430f1611',
      style: 'smallest',
      summary:
        'Leaves the block in memory and rotates a bit at a time in one loop, which spends time to save flash.',
      ciphers: { 'lea-128': { includes: ['words.inc'] } },
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

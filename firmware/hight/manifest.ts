import type { Manifest } from '../manifest.ts';

export const hight: Manifest = {
  family: 'hight',
  ciphers: ['hight'],
  assembly: [
    {
      device: 'atmega128',
      style: 'fast',
      summary:
        'Reads F0 and F1 from aligned tables in flash, in an order that changes table only once a round.',
    },
    {
      device: 'attiny45',
      style: 'compact',
      summary: 'Works on the block where it lies, in one loop of 128 steps that each make their own subkey.',
      keys: 'master',
      routines: ['decrypt'],
    },
    {
      device: 'msp430f1611',
      style: 'fast',
      summary:
        "Follows the 2018 paper's Algorithms 1 and 2: the block in registers, F0 and F1 in tables, and eight rounds a loop.",
      includes: ['common.inc'],
    },
    {
      device: 'msp430f1611',
      style: 'fastest',
      summary:
        'Spends flash on speed: no loops, one instruction for each table read, and two subkeys from each addition.',
      includes: ['common.inc'],
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

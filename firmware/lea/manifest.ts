import type { Manifest } from '../manifest.ts';
import { maskedStyles } from './masked-styles.ts';

const AVR_ONE_ROUND = ['one-round.inc', 'exchange.inc', 'fast.inc', 'words.inc'];
const AVR_SMALL = ['small.inc', 'exchange.inc', 'words.inc'];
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
      device: 'atmega128',
      style: 'fastest',
      summary:
        'Unrolls every round, rotates with the multiplier and makes the constants immediates, which spends flash to save cycles.',
      includes: ['fastest.inc', 'fast.inc', 'words.inc'],
      ciphers: { 'lea-128': { roundKeyBytes: 384 }, 'lea-192': {}, 'lea-256': {} },
    },
    {
      device: 'atmega128',
      style: 'balanced',
      summary:
        'Runs one round a loop with the block in registers, and loads each key word where its sum must end up.',
      ciphers: { 'lea-128': { includes: [...AVR_ONE_ROUND, 'looped-key-schedule.inc'], roundKeyBytes: 384 } },
    },
    {
      device: 'atmega128',
      style: 'small',
      summary: 'Holds one addition and one counted rotation, and runs them three times a round.',
      includes: AVR_SMALL,
    },
    {
      device: 'atmega128',
      style: 'smallest',
      summary:
        'Leaves the block in memory, adds a byte at a time and rotates a bit at a time, which spends time to save flash.',
      ciphers: { 'lea-128': { includes: ['words.inc'] } },
    },
    {
      device: 'atmega128',
      style: 'scalable',
      summary: 'Serves all three key sizes from one small body, so each further size costs only a stub.',
      includes: ['scalable.inc', ...AVR_SMALL],
    },
    {
      device: 'atmega128',
      style: 'on-the-fly',
      summary:
        'Makes each round key as it is needed, so none is stored. Decryption runs the schedule to its end and then backward.',
      keys: 'master',
      routines: ['decrypt'],
      ciphers: { 'lea-128': { includes: AVR_ONE_ROUND } },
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
    ...maskedStyles,
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

import type { Manifest, Style } from '../manifest.ts';
import { faceStyles } from './face-styles.ts';
import { maskedStyles } from './masked-styles.ts';

const WITH_DECRYPTION_KEYS: Style['routines'] = ['keySchedule', 'decrypt', 'decryptKeySetup'];

const fastest: Omit<Style, 'device'> = {
  style: 'fastest',
  summary:
    'Spends SRAM and key setup on speed: no loops, tables in SRAM, and round keys folded into MixColumns.',
  includes: ['fastest.inc', 'rounds.inc', 'common.inc', 'sboxes.inc'],
  routines: WITH_DECRYPTION_KEYS,
};

export const aes: Manifest = {
  family: 'aes',
  ciphers: ['aes-128', 'aes-192', 'aes-256'],
  assembly: [
    { device: 'atmega128', ...fastest },
    {
      device: 'atmega128',
      style: 'small',
      summary: 'Loops over rounds and columns, with the S-boxes in flash and no static RAM.',
      includes: ['common.inc', 'sboxes.inc'],
      ciphers: { 'aes-128': {} },
    },
    { device: 'atmega328p', ...fastest },
    ...faceStyles,
    {
      device: 'attiny45',
      style: 'compact',
      summary: 'Keeps the state in registers, and makes each round key on the fly in the block’s own memory.',
      keys: 'master',
      routines: ['decrypt'],
      ciphers: { 'aes-128': {} },
    },
    {
      device: 'msp430f1611',
      style: 'fast',
      summary:
        'Keeps the state in registers, and reads SubBytes and MixColumns from tables of words in flash.',
      includes: ['sboxes.inc'],
      routines: WITH_DECRYPTION_KEYS,
      ciphers: { 'aes-128': {} },
    },
    ...maskedStyles,
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

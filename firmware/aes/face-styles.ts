import type { Style } from '../manifest.ts';

function counterMode(method: string, includes: string[], summary: string): Style {
  return {
    device: 'atmega328p',
    style: method,
    summary,
    mode: 'ctr',
    prepare: { method },
    includes: [...includes, 'rounds.inc', 'common.inc', 'sboxes.inc'],
    routines: ['keySchedule'],
  };
}

export const faceStyles: Style[] = [
  {
    ...counterMode(
      'face',
      ['face-entry.inc'],
      'Counter mode only: skips two rounds with 4 KB of flash, and 16 bytes of SRAM that last 256 blocks.',
    ),
    ciphers: { 'aes-128': {} },
  },
  counterMode(
    'face-light',
    ['face-light.inc'],
    "Counter mode only: starts after round 2's SubBytes, from 4 KB of flash made for one key and nonce.",
  ),
  counterMode(
    'extended-face',
    ['extended-face.inc', 'face-entry.inc'],
    "Counter mode only: starts after round 3's SubBytes, from 4 KB of flash that lasts only 256 blocks.",
  ),
];

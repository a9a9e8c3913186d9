import type { Style } from '../manifest.ts';

const INCLUDES = ['masked.inc', 'common.inc', 'sboxes.inc'];

export const maskedStyles: Style[] = [
  {
    device: 'atmega328p',
    style: 'masked',
    summary:
      'Builds a masked S-box for every block and keeps the state under fresh masks, against first-order power analysis. The key schedule is not masked.',
    includes: INCLUDES,
    ciphers: { 'aes-128': { randomBytes: 6 } },
  },
  {
    device: 'atmega328p',
    style: 'masked-face-light',
    summary:
      "Counter mode only: FACE-LIGHT's table, then masked rounds. The table's loads are not masked and leak round 2's state. Nor is the key schedule masked.",
    mode: 'ctr',
    prepare: { method: 'face-light' },
    includes: INCLUDES,
    routines: ['keySchedule'],
    ciphers: { 'aes-128': { randomBytes: 6 } },
  },
];

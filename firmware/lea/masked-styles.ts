import type { Style } from '../manifest.ts';

export const maskedStyles: Style[] = [
  {
    device: 'atmega328p',
    style: 'masked',
    summary:
      'Keeps every word under a fresh Boolean mask, and converts it to an arithmetic one and back to add, against first-order power analysis. The key schedule is not masked.',
    includes: ['masked-addition.inc', 'looped-key-schedule.inc', 'fast.inc', 'words.inc'],
    ciphers: { 'lea-128': { roundKeyBytes: 384, randomBytes: 19 } },
  },
];

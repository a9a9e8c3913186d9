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
  ],
  compiledFor: ['atmega128'],
};

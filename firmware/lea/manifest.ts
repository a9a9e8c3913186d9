import type { Manifest } from '../manifest.ts';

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
  ],
  compiledFor: ['atmega128'],
};

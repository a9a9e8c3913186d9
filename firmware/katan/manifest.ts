import type { Manifest } from '../manifest.ts';

export const katan: Manifest = {
  family: 'katan',
  ciphers: ['katan-32', 'katan-48', 'katan-64', 'ktantan-32', 'ktantan-48', 'ktantan-64'],
  assembly: [
    {
      device: 'attiny45',
      style: 'compact',
      summary:
        'Takes the three steps of a round at once, and makes eight key bits at a time as it goes. Both directions share the feedback code.',
      keys: 'master',
      routines: ['decrypt'],
      ciphers: { 'katan-64': {} },
    },
  ],
  compiledFor: ['atmega128', 'msp430f1611'],
};

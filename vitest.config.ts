import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves a core free, which on a two-core CI machine is half of them.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['{apps,packages}/*/test/**/*.test.ts'] },
      },
      {
        extends: true,
        test: { name: 'oracles', include: ['oracles/**/*.test.ts'] },
      },
    ],
  },
});

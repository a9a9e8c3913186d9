import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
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

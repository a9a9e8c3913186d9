import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves a core free, which on a two-core CI machine is half of them.
    maxWorkers: '100%',
    // Vitest turns each use of an import into a getter call, which makes the simulators three times slower.
    // So Node loads the packages itself.
    server: { deps: { external: [/\/packages\/[^/]+\/src\//, /\/firmware\/.*\.ts$/] } },
    execArgv: ['--import', 'tsx'],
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

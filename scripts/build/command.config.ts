/** Bundles the command line with its libraries into `lib`, so that the package depends on nothing. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { ROOT } from '../bootstrap.mjs';
import { filesIn, pathFrom } from './files.ts';

const WITH_DATA = ['firmware', 'packages'];
const NOT_DATA = /\.ts$|(^|\/)(package\.json$|budgets\.csv$|test\/|node_modules\/|\.)/;

/** Modules find their WASM, images and sources beside themselves. So those keep their paths, and modules their addresses. */
function dataFiles(): Plugin {
  return {
    name: 'data-files',
    transform(code, id) {
      const path = pathFrom(ROOT, id);
      if (!WITH_DATA.includes(path.split('/')[0]) || !code.includes('import.meta.url')) return null;
      return code.replaceAll('import.meta.url', `new URL(${JSON.stringify(path)}, import.meta.url)`);
    },
    generateBundle() {
      const paths = WITH_DATA.flatMap((top) => filesIn(join(ROOT, top)).map((path) => `${top}/${path}`));
      for (const fileName of paths.filter((path) => !NOT_DATA.test(path))) {
        this.emitFile({ type: 'asset', fileName, source: readFileSync(join(ROOT, fileName)) });
      }
    },
  };
}

export default defineConfig({
  root: ROOT,
  plugins: [dataFiles()],
  ssr: { noExternal: true },
  build: {
    ssr: 'scripts/installed.mjs',
    ssrEmitAssets: true,
    outDir: 'lib',
    target: 'node20',
    // Every script sits at the top of `lib`, which is what the addresses above start from.
    rolldownOptions: { output: { entryFileNames: 'roundscope.js', chunkFileNames: '[name].js' } },
  },
});

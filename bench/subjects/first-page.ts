import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildApp } from '../../scripts/build-app.mjs';
import { hasChromium, NO_CHROMIUM, withApp } from '../browser.ts';
import type { Subject } from '../subject.ts';

const isScript = (path: string) => /\.m?js$/.test(path);

function gzippedKilobytes(folder: string, paths: readonly string[]): number {
  return paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(folder, path))).length, 0) / 1000;
}

/** Asks a browser, because the bundle's own graph cannot say which lazy chunks and workers the first page uses. */
function requestedPaths(): Promise<string[]> {
  return withApp(async (browser, url) => {
    const paths = new Set<string>();
    const page = await browser.newPage({ serviceWorkers: 'block' });
    page.on('request', (request) => paths.add(new URL(request.url()).pathname));
    await page.goto(url, { waitUntil: 'networkidle' });
    // The network can fall quiet while a worker computes what the page then loads a chart for.
    for (let seen = 0; seen < paths.size; ) {
      seen = paths.size;
      await page.waitForTimeout(2000);
    }
    return [...paths];
  });
}

export const firstPage: Subject = {
  name: 'first-page',
  title: 'gzipped script in the built app',
  async measure() {
    const folder = buildApp();
    const weigh = (paths: string[]) => ({
      value: gzippedKilobytes(folder, paths.filter(isScript)),
      unit: 'KB',
    });
    const label = 'loaded by the first page, workers included';
    return [
      hasChromium()
        ? { label, ...weigh(await requestedPaths()), goal: { under: 300 } }
        : { label, reason: NO_CHROMIUM },
      { label: 'the whole app', ...weigh(readdirSync(folder, { recursive: true, encoding: 'utf8' })) },
    ];
  },
};

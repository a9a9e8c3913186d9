import { existsSync } from 'node:fs';
import { type Browser, chromium } from '@playwright/test';
import { main } from '../apps/cli/src/main.ts';
import { buildApp } from '../scripts/build-app.mjs';
import { launchOptions } from '../scripts/chromium.mjs';

export const NO_CHROMIUM = 'there is no Chromium (`npm test` gets one)';

export const hasChromium = (): boolean =>
  existsSync(launchOptions().executablePath ?? chromium.executablePath());

/** Serves the built app as `npm start` does, and opens a browser for it. */
export async function withApp<Result>(
  use: (browser: Browser, url: string) => Promise<Result>,
): Promise<Result> {
  const browser = await chromium.launch(launchOptions());
  const server = new AbortController();
  try {
    let printed = '';
    const out = (text: string) => {
      printed += text;
    };
    await main(['serve', '--port', '0', '--json'], {
      out,
      err: console.error,
      appFolder: buildApp,
      signal: server.signal,
    });
    return await use(browser, JSON.parse(printed).url);
  } finally {
    server.abort();
    await browser.close();
  }
}

import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.mjs';

const DEFAULT_PORT = '4179';
const port = process.env.ROUNDSCOPE_TEST_PORT || DEFAULT_PORT;
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: 'e2e',
  // A run empties its folder first, so two runs at once each need their own.
  outputDir: `test-results/${port}`,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL,
    viewport: { width: 1280, height: 720 },
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
  // The same command as `npm start`, which rebuilds a stale app, so the tests see what a user gets.
  webServer: { command: `node scripts/cli.mjs serve --port ${port}`, url: baseURL, timeout: 180_000 },
});

import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { npm, stop, succeeds } from './bootstrap.mjs';

// The headless shell first, since it opens a page in a fraction of the time.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

/** @param {string} file */
function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @param {NodeJS.ProcessEnv} env
 */
function onPath(name, env) {
  const folders = env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

/**
 * The Chromium that ROUNDSCOPE_CHROMIUM names (a path or a command), or else one on PATH.
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string | undefined}
 */
export function findChromium(env = process.env) {
  const named = env.ROUNDSCOPE_CHROMIUM;
  if (!named) return NAMES.map((name) => onPath(name, env)).find(Boolean);
  const found = isProgram(named) ? resolve(named) : onPath(named, env);
  if (!found) throw new Error(`ROUNDSCOPE_CHROMIUM is "${named}", which is not a program that can be run.`);
  return found;
}

/** How Playwright starts Chromium: with no GPU, and with none of the browser's own traffic. */
export function launchOptions() {
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  return { executablePath: findChromium(), args };
}

function installDebianPackage() {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return (
    succeeds('apt-get', ['update', '-qq']) &&
    succeeds('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell'], {
      env,
    })
  );
}

/** Makes sure that the browser tests have a Chromium: the user's, Debian's or Playwright's own. */
export async function provideChromium() {
  if (findChromium()) return;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath())) return;
  console.error('Getting Chromium for the browser tests…');
  // The package comes first where it can, because it brings the libraries that a bare system lacks.
  if (process.getuid?.() === 0 && installDebianPackage() && findChromium()) return;
  if (npm(['exec', '--', 'playwright', 'install', 'chromium'])) return;
  stop('could not get Chromium. Install it, and put it on PATH or name it in ROUNDSCOPE_CHROMIUM.');
}

// What must work on a fresh clone, before anything is installed. It is plain JavaScript with no dependencies, in
// syntax that an old Node can still parse, so that an old Node gets as far as being told so.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(`roundscope: ${message}`);
  process.exit(1);
}

/**
 * Runs a program in the checkout and says whether it succeeded. All that it prints goes to stderr, since stdout may
 * be a pipe that expects only JSON.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function succeeds(command, args, options) {
  return spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options }).status === 0;
}

/**
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function npm(args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  return process.platform === 'win32'
    ? succeeds(`npm ${args.join(' ')}`, [], { shell: true, ...options })
    : succeeds('npm', args, options);
}

/**
 * Node 21 and early 22 are older than 20.19 in what matters here: Vite does not run on them.
 * @param {string} version
 */
export function isSupportedNode(version) {
  const [major, minor] = version.split('.').map(Number);
  return major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19);
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function lockedPackages(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {};
}

/**
 * Compares the lockfile with npm's own record of what it installed, so an install by hand counts too.
 * @param {string} root
 */
export function isInstalled(root) {
  const installed = lockedPackages(join(root, 'node_modules', '.package-lock.json'));
  return Object.entries(lockedPackages(join(root, 'package-lock.json'))).every(([path, wanted]) =>
    path in installed
      ? installed[path].version === wanted.version
      : wanted.optional || !path.includes('node_modules/'),
  );
}

export function requireSupportedNode() {
  if (!isSupportedNode(process.versions.node)) {
    stop(`this is Node ${process.versions.node}. Install Node 20.19 or a later 20, or 22.12 or later.`);
  }
}

/** Checks Node, and installs the dependencies if they are missing or out of date. */
export function bootstrap() {
  requireSupportedNode();
  if (isInstalled(ROOT)) return;
  console.error('Installing dependencies…');
  // `npm ci` would first delete node_modules from under a running server or test.
  const install = existsSync(join(ROOT, 'node_modules')) ? ['install', '--no-save'] : ['ci'];
  // The flags undo what `npm run -s` and NODE_ENV=production would otherwise pass down.
  if (!npm([...install, '--include=dev', '--loglevel=error', '--no-audit', '--no-fund'])) {
    stop('npm could not install the dependencies. Its reason is above.');
  }
}

/** Bootstraps, then lets this process import the TypeScript sources as they are. */
export async function enableTypeScript() {
  bootstrap();
  const { register } = await import('tsx/esm/api');
  register({ tsconfig: join(ROOT, 'tsconfig.json') });
}

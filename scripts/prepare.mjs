// npm's `prepare` hook: builds what the package ships, for `npm pack` and for an install from a git URL.
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { bootstrap, ROOT } from './bootstrap.mjs';
import { buildApp, buildCommand } from './build-app.mjs';

/**
 * For `npm install -g GIT-URL`, npm means to install its temporary clone's dependencies, but passes `-g` on and so links
 * the clone where the package should go. It then deletes the clone, and leaves the user a dangling link.
 * @param {string} prefix
 */
function undoLinkToClone(prefix) {
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'roundscope');
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(place) !== realpathSync(ROOT)) return;
  unlinkSync(place);
  mkdirSync(place);
}

const { env } = process;
const fillingClone = env._PACOTE_NO_PREPARE_ !== undefined;
// Absent in a checkout's own `npm ci` or `npm install`, which must stay quick.
const packing = env.npm_package_resolved !== undefined;

if (fillingClone) {
  if (packing && env.npm_config_global_prefix) undoLinkToClone(env.npm_config_global_prefix);
} else if (packing) {
  // These describe the npm that called us, and would mislead the one that we call.
  for (const name of ['package_resolved', 'config_global', 'config_location', 'config_dry_run']) {
    delete env[`npm_${name}`];
  }
  bootstrap();
  buildApp();
  buildCommand();
}

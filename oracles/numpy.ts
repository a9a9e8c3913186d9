import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TraceFile, TraceSet } from '@roundscope/analysis';
import { runTool, withTempDir } from './native.ts';

/** Debian's own, since another on the PATH would not see Debian's NumPy. */
export const PYTHON = process.env.ROUNDSCOPE_PYTHON || '/usr/bin/python3';
const SCRIPT = fileURLToPath(new URL('leakage.py', import.meta.url));

/** Saves exported traces, and gives leakage.py's answer about them. */
export function askNumpy(set: TraceSet, files: Iterable<[TraceFile, Uint8Array]>, request: object) {
  return withTempDir((folder) => {
    for (const [name, piece] of files) appendFileSync(join(folder, name), piece);
    return JSON.parse(runTool(PYTHON, [SCRIPT, set, folder], { input: JSON.stringify(request) }).toString());
  });
}

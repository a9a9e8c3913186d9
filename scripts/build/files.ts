import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

/** A path from `folder`, with forward slashes on every system. */
export const pathFrom = (folder: string, file: string): string => relative(folder, file).replaceAll(sep, '/');

/** Every file below a folder, in a fixed order. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => pathFrom(folder, join(parentPath, name)))
    .sort();
}

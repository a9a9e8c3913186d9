import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { devices } from '../src/index.ts';

const names = new RegExp(
  `\\b(${devices.flatMap(({ id, chip }) => [id, chip]).join('|')})\\b|\\.chip\\b`,
  'i',
);

test.each(['packages/analysis/src/', 'apps/web/src/'])(
  '%s names no chip, and never asks which is in use',
  (path) => {
    const folder = new URL(`../../../${path}`, import.meta.url);
    const files = readdirSync(folder, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
    expect(files.length).toBeGreaterThan(10);
    expect(files.filter((file) => names.test(readFileSync(new URL(file, folder), 'utf8')))).toEqual([]);
  },
);

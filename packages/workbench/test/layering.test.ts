import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const FORBIDDEN = [
  ['packages/machine/src', '@roundscope/analysis'],
  ['packages/assembler/src', '@roundscope/avr-runner'],
  ['packages/avr-runner/src', '@roundscope/cipher-core'],
  ['packages/msp430-runner/src', '@roundscope/avr-runner'],
  ['packages/cipher-core/src', '@roundscope/analysis'],
  ['packages/analysis/src', '@roundscope/workbench'],
  ['packages/analysis/src', '@roundscope/avr-runner'],
  ['packages/analysis/src', '../../workbench/src/index.ts'],
  ['packages/analysis/src/deep', '../../../../firmware/index.ts'],
  ['packages/workbench/src', '@roundscope/cli'],
  ['apps/cli/src', '@roundscope/avr-runner'],
  ['apps/web/src', '@roundscope/firmware'],
  ['firmware', '@roundscope/workbench'],
];

const ALLOWED = [
  ['packages/avr-runner/src', '@roundscope/machine'],
  ['packages/analysis/src', '@roundscope/cipher-core'],
  ['packages/analysis/src/deep', '../index.ts'],
  ['packages/workbench/src', '@roundscope/avr-runner'],
  ['packages/workbench/src', '@roundscope/firmware'],
  ['apps/web/src', '@roundscope/workbench'],
];

const probeFile = (folder: string, imported: string) => `${folder}/${imported.replace(/\W/g, '_')}.ts`;

describe('the layering rule in biome.json', () => {
  const tree = mkdtempSync(join(tmpdir(), 'roundscope-layers-'));
  let report = '';

  beforeAll(() => {
    copyFileSync(new URL('../../../biome.json', import.meta.url), join(tree, 'biome.json'));
    for (const [folder, imported] of [...FORBIDDEN, ...ALLOWED]) {
      const file = join(tree, probeFile(folder, imported));
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, `import { probe } from '${imported}';\n\nprobe();\n`);
    }
    const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
    const lint = [biome, 'lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none', '.'];
    report = spawnSync(process.execPath, lint, { cwd: tree, encoding: 'utf8' }).stdout;
  });
  afterAll(() => rmSync(tree, { recursive: true }));

  const complaints = (folder: string, imported: string) =>
    report.split('\n').filter((line) => line.replaceAll('\\', '/').includes(probeFile(folder, imported)));

  it.each(FORBIDDEN)('stops %s from importing %s', (folder, imported) => {
    expect(complaints(folder, imported)).toEqual([expect.stringMatching(/^::error.*noRestrictedImports/)]);
  });

  it.each(ALLOWED)('lets %s import %s', (folder, imported) => {
    expect(complaints(folder, imported)).toEqual([]);
  });
});

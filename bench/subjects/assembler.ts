import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SourceFile } from '@roundscope/assembler';
import { assembleFor, findVariant, loadSources } from '@roundscope/workbench';
import type { Subject } from '../subject.ts';
import { interleavedMedians, milliseconds } from '../timing.ts';

const VARIANT = findVariant('lea-128/atmega128/fast');
const COPIES = 10;

function ourTimer(files: SourceFile[]): () => number {
  if (!assembleFor(VARIANT.device, files).image) throw new Error('The source to time does not assemble.');
  return () => milliseconds(() => assembleFor(VARIANT.device, files));
}

/** One file of many copies. Each has its own labels, macros and symbols, so that none is served from a cache. */
function multiplied(files: SourceFile[], copies: number): SourceFile[] {
  const flat = files
    .toReversed()
    .map(({ text }) => text.replace(/^#include.*/gm, ''))
    .join('\n');
  const names = Array.from(flat.matchAll(/(?:\.macro|\.set|#define)\s+(\w+)/g), (match) => match[1]);
  const own = new RegExp(`(?<![@\\w])(lea128\\w*|${names.join('|')})\\b`, 'g');
  const text = Array.from({ length: copies }, (_, i) => flat.replace(own, `$1_${i}`)).join('\n');
  return [{ name: 'copies.S', text }];
}

export const assembler: Subject = {
  name: 'assembler',
  title: 'assembling and linking LEA-128',
  async measure() {
    const files = await loadSources(VARIANT);
    const cwd = mkdtempSync(join(tmpdir(), 'roundscope-bench-'));
    try {
      for (const { name, text } of files) writeFileSync(join(cwd, name), text);
      const gcc = () =>
        spawnSync('avr-gcc', [`-mmcu=${VARIANT.device}`, '-nostdlib', files[0].name], { cwd });
      const hasGcc = gcc().status === 0;
      const [ours, one, many, theirs] = interleavedMedians([
        ...[files, multiplied(files, 1), multiplied(files, COPIES)].map(ourTimer),
        ...(hasGcc ? [() => milliseconds(gcc)] : []),
      ]);
      return [
        { label: 'Roundscope, warm', value: ours, unit: 'ms' },
        ...(hasGcc
          ? [
              { label: 'avr-gcc, with starting its processes', value: theirs, unit: 'ms' },
              { label: 'speed beside avr-gcc', value: theirs / ours, unit: '×', goal: { atLeast: 1 } },
            ]
          : [{ label: 'avr-gcc', reason: 'it is not installed, or it failed' }]),
        {
          label: `time for ${COPIES} times the source`,
          value: many / one,
          unit: '×',
          goal: { under: 1.5 * COPIES },
        },
      ];
    } finally {
      rmSync(cwd, { recursive: true });
    }
  },
};

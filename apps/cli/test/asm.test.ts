import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { roundscope } from './roundscope.ts';
import { scratchFolder } from './scratch-folder.ts';

async function asm(text: string | Uint8Array, image: string, ...flags: string[]) {
  const folder = scratchFolder();
  const [source, out] = [join(folder, 'a.S'), join(folder, image)];
  mkdirSync(join(folder, 'lib'));
  writeFileSync(join(folder, 'lib/outer.inc'), '#include "inner.inc"');
  writeFileSync(join(folder, 'lib/inner.inc'), '.macro one r\n  ldi \\r, 1\n.endm');
  writeFileSync(source, text);
  const run = await roundscope(['asm', source, '--device', 'atmega128', '-o', out, ...flags]);
  return {
    ...run,
    err: run.err.replaceAll(`${folder}/`, ''),
    image: existsSync(out) ? readFileSync(out) : null,
  };
}

it('writes a binary, finding includes beside their files', async () => {
  const { status, image, out } = await asm(
    '#include "lib/outer.inc"\none r16\n.data\n.word 7',
    'a.bin',
    '--json',
  );
  expect([status, image?.toString('hex')]).toEqual([0, '01e00700']);
  expect(JSON.parse(out)).toMatchObject({ address: 0, flashBytes: 4, ramBytes: 2, diagnostics: [] });
});

it('writes Intel HEX', async () => {
  expect(String((await asm('ret', 'a.hex')).image)).toBe(':02000000089561\r\n:00000001FF\r\n');
});

it('gives errors with their macro chain, and writes nothing', async () => {
  const { status, image, out, err } = await asm('#include "lib/outer.inc"\none r2', 'a.bin', '--json');
  expect([status, image]).toEqual([2, null]);
  expect(err.split('\n')).toEqual([
    'lib/inner.inc:2:3: ldi needs r16–r31, but this is r2.',
    '  in macro one, called at a.S:2:1',
    'roundscope: 1 error, so a.bin was not written.',
    '',
  ]);
  expect(JSON.parse(out).diagnostics).toMatchObject([
    { line: 2, column: 3, calls: [{ macro: 'one', line: 2 }] },
  ]);
});

it.each([
  ['', 'a.bin', 'holds no code or data'],
  ['ret', 'a.elf', 'must end in .bin or .hex'],
  ['ret', 'none/a.bin', 'Cannot write "none/a.bin": no such file or directory.'],
  [Uint8Array.of(1, 2, 3), 'a.bin', 'a.S is a binary file'],
])('refuses bad input %#', async (text, image, message) => {
  expect(await asm(text, image)).toMatchObject({
    status: 2,
    image: null,
    err: expect.stringContaining(message),
  });
});

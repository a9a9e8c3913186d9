import { knownInput, mapRegisters, randomInputs, SCENARIOS } from '@roundscope/analysis';
import { flowOf } from '@roundscope/cipher-core';
import { describe, expect, it } from 'vitest';
import {
  buildProject,
  checkProject,
  exportEdit,
  findVariant,
  loadProgram,
  loadSources,
  measureScenario,
  projectOf,
  variants,
} from '../src/index.ts';

describe.each(variants.filter(({ prepare }) => prepare))('$id', async (variant) => {
  const program = await loadProgram(variant);
  const flow = flowOf(program.cipher, 'encrypt');
  const tables = program.prepare?.tables ?? [];
  const caches = tables.flatMap((table) => table.caches);

  it('has its tables where the catalogue says', () => {
    expect(program.prepare).toMatchObject({ ...variant.prepare });
  });

  it('caches bytes that only the stated counter byte changes', () => {
    const [{ key, block }] = randomInputs(program.cipher, 1, 5);
    const before = program.core.trace('encrypt', key, block);
    for (let free = 16 - Number(variant.prepare?.freeBytes); free < 16; free++) {
      const after = program.core.trace('encrypt', key, block.with(free, block[free] ^ 1));
      for (const { round, step, bytes, keyedBy } of caches.filter((cache) => cache.keyedBy !== null)) {
        const names = bytes.map((byte) => [round, step, byte].join());
        const values = flow.values.filter(({ traceName }) => names.includes(traceName.join()));
        expect(values.map(({ offset }) => before[offset] !== after[offset])).toEqual(
          bytes.map(() => keyedBy === free),
        );
      }
    }
  });

  it('never holds the rounds that it skips', () => {
    const { stages } = mapRegisters(program, {
      operation: 'encrypt',
      unmasked: true,
      ...knownInput(program.cipher),
    });
    const unheld = flow.stages.filter((_, stage) => stages[stage].cycle === null).map(({ label }) => label);
    expect(unheld).toEqual(Array.from({ length: caches[0].round }, (_, round) => `${round}`));
  });

  it('takes part in the CTR scenario alone', async () => {
    const { block, cbc, ctr } = SCENARIOS;
    for (const scenario of [ctr, { ...ctr, messageBytes: 42 }])
      expect(await measureScenario(program, scenario)).toMatchObject({ status: 'measured' });
    for (const scenario of [block, cbc])
      expect(await measureScenario(program, scenario)).toMatchObject({ status: 'unfit' });
  });
});

it.each([
  ['face', 'face_cache + \\i', 'face_cache + (\\i & 14)', 2],
  ['face-light', 'look_up_column 13,', 'look_up_column 12,', 2],
  ['face-light', 'adiw    XL, 16 * 2', 'adiw    XL, 16', 2],
  ['extended-face', 'Y + 15', 'Y + 14', 3],
  [
    'extended-face',
    'encrypt_from 3',
    'ldi YH, hi8(aes_doubles)\n encrypt_round\n inc s0\n encrypt_from 4',
    4,
  ],
])('a verdict on %s with %j as %j names round %i', async (style, from, to, round) => {
  const variant = findVariant(`aes-128/atmega328p/${style}`);
  const files = (await loadSources(variant)).map((file) => ({ ...file, text: file.text.replace(from, to) }));
  const { verdict } = await checkProject(projectOf(variant, files), { original: await loadProgram(variant) });
  expect(verdict.correct).toBe(false);
  expect(verdict.findings).toMatchObject([
    { message: expect.stringContaining(`first goes wrong in round ${round}`), site: expect.anything() },
  ]);
});

describe('an edit of FACE', async () => {
  const variant = findVariant('aes-128/atmega328p/face');
  const [sources, original] = [await loadSources(variant), await loadProgram(variant)];
  const edited = (from: string | RegExp, to: string) =>
    sources.map((file) => ({ ...file, text: file.text.replaceAll(from, to) }));
  const verdictOn = async (from: string | RegExp, to: string) =>
    (await checkProject(projectOf(variant, edited(from, to)), { original })).verdict;

  it.each([
    ['flash', 'ldi ZL, lo8(face_table)\nldi ZH, hi8(face_table)\nlpm r18, Z', false],
    ['SRAM', 'lds r18, face_cache + 15', false],
    ['the public S-box', 'lds r18, aes_sbox', true],
  ])('that branches on a fixed byte of %s', async (_, load, isPublic) => {
    const { correct, findings } = await verdictOn(
      '    begin_block\n',
      `${load}\nsbrc r18, 0\nnop\nbegin_block\n`,
    );
    expect(correct).toBe(true);
    expect(findings.map(({ kind }) => kind)).toEqual(isPublic ? [] : ['timing']);
  });

  it.each([
    ['.skip   256 * 16', '.skip 256', 'face_table has room for 256 bytes'],
    ['face_cache', 'mine', 'FACE also needs a table of 16 bytes labelled face_cache'],
    [/face_(?=cache|table)/g, 'my_', 'No table is labelled face_table or face_cache'],
    ['face_cache:', 'face_light_table:\nface_cache:', 'both FACE and FACE-LIGHT'],
  ])('is told why its tables cannot be filled once %s is %j', async (from, to, cause) => {
    const { findings } = await buildProject(projectOf(variant, edited(from, to)), original);
    expect(findings).toMatchObject([{ kind: 'binding', message: expect.stringContaining(cause) }]);
  });

  it('exports with real tables, or says why not', async () => {
    const [input] = randomInputs(original.cipher, 1, 3);
    const files = (await exportEdit(variant, edited('\n', '\r\n'), input)).slice(0, -1);
    const { program } = await buildProject(projectOf(variant, files));
    const loaded = [...(program?.image.flash ?? [])].map(({ bytes }) => Buffer.from(bytes));
    for (const table of original.prepare?.tables ?? [])
      expect(Buffer.concat(loaded).includes(original.core.fillTable(table, input.key, input.block))).toBe(
        true,
      );
    await expect(exportEdit(variant, edited('face_table_bytes', 'room'))).rejects.toThrow(
      'macro face_table_bytes',
    );
  });
});

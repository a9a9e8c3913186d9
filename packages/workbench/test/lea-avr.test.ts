/** What LEA's AVR variants promise that a row of budgets.csv cannot say. */
import { footprint, Harness, knownInput, measure } from '@roundscope/analysis';
import { expect, it } from 'vitest';
import { findVariant, loadProgram } from '../src/index.ts';

const CIPHERS = ['lea-128', 'lea-192', 'lea-256'];
const load = (cipher: string, style: string) => loadProgram(findVariant(`${cipher}/atmega128/${style}`));

// Both limits are from Table 5 of "Compact Implementations of LEA Block Cipher for Low-End Microprocessors".
it.each(CIPHERS)('scalable %s encrypts and decrypts within 592 bytes', async (cipher) => {
  const { image, entries } = await load(cipher, 'scalable');
  const { flash } = footprint(image, [entries.encrypt, entries.decrypt] as number[]);
  expect(flash).toBeLessThanOrEqual(592);
});

it('on-the-fly needs at most 88 bytes of RAM', async () => {
  expect(measure(await load('lea-128', 'on-the-fly')).ram.total).toBeLessThanOrEqual(88);
});

it.each(CIPHERS.flatMap((cipher) => ['small', 'scalable'].map((style) => [style, cipher])))(
  "%s %s writes the standard's round keys, as its header says",
  async (style, cipher) => {
    const program = await load(cipher, style);
    const input = knownInput(program.cipher);
    expect(new Harness(program).run('keySchedule', input).output).toEqual(
      program.core.keySchedule(input.key),
    );
  },
);

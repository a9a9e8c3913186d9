/** check.test.ts holds every variant to its reference on 40 inputs, to the calling convention and to constant time. */
import { Harness, knownInput, routinesOf, runBlock, toHex } from '@roundscope/analysis';
import { describe, expect, it } from 'vitest';
import { findVariant, loadProgram, loadSources, measureVariant, variants } from '../src/index.ts';

describe.each(variants.map((variant) => [variant.id, variant] as const))('%s', (_, variant) => {
  it("gives its standard's own answer", async () => {
    const program = await loadProgram(variant);
    const { output } = runBlock(program, { ...knownInput(program.cipher), direction: 'encrypt' });
    expect(toHex(output)).toBe(program.cipher.vector.ciphertext);
  });

  if (variant.language !== 'assembly') return;

  it('lists exactly the files that it includes', async () => {
    const sources = await loadSources(variant);
    const included = sources.flatMap(({ text }) =>
      [...text.matchAll(/^#include "(.+)"/gm)].map(([, name]) => name),
    );
    expect(new Set(included)).toEqual(new Set(variant.sources.slice(1)));
  });
});

it.each([
  'lea-192/atmega128/fast',
  'lea-256/atmega128/fast',
  'speck-128-256/atmega128/fast',
  'simon-128-256/atmega128/fast',
])("%s writes the standard's round keys, as its header says", async (id) => {
  const program = await loadProgram(findVariant(id));
  const input = knownInput(program.cipher);
  expect(new Harness(program).run('keySchedule', input).output).toEqual(program.core.keySchedule(input.key));
});

// After a deliberate change, `npx vitest run firmware.test -u` rewrites the table, and its diff shows the effect.
it.each([...new Set(variants.map(({ family }) => family))])(
  '%s costs exactly what its costs.csv records',
  async (family) => {
    const lines = ['variant,routine,cycles,bytes'];
    for (const variant of variants.filter((variant) => variant.family === family)) {
      const program = await loadProgram(variant);
      const { cycles, bytes } = await measureVariant(variant);
      lines.push(
        ...routinesOf(program).map((routine) =>
          [variant.id, routine, cycles[routine], bytes[routine]].join(),
        ),
      );
    }
    await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(`../../../firmware/${family}/costs.csv`);
  },
);

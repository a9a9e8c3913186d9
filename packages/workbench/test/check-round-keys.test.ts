import { expect, test } from 'vitest';
import { checkProject, findVariant, loadProgram, loadSources, projectOf } from '../src/index.ts';

const variant = findVariant('hight/msp430f1611/fast');
const [main, ...includes] = await loadSources(variant);
const original = await loadProgram(variant);

async function findingsOf(text: string, options = {}): Promise<string[]> {
  const project = {
    ...projectOf(variant, [{ ...main, text }, ...includes]),
    keys: undefined,
    symbols: undefined,
  };
  const { verdict } = await checkProject(project, options);
  return verdict.findings.map(
    ({ site, message }) =>
      `${site ? text.split('\n')[site.line - 1].trim().replace(/\s+/, ' ') : ''} | ${message}`,
  );
}

test.each([
  ['add.b   DELTA_PAIR, TEMP', /round 1: it never makes SK0\b/],
  ['swpb    DELTA_PAIR', /round 1: it never makes SK1\b/],
  ['mov     \\m1, \\m2', /round 10: it never makes SK36\b/],
  ['turn_half_key M4, M5, M6, M7', /round 11: it never makes SK40\b/],
  ['mov     M7, WK0+2(KEYS)', /^mov M\d, WK.* it makes WK2, but does not leave it/],
  ['mov     M1, WK4+2(KEYS)', /^mov .* it makes WK6, but does not leave it/],
])('a key schedule whose state never changes is blamed when it lacks %s', async (line, pattern) => {
  for (const options of [{}, { original }]) {
    const findings = await findingsOf(main.text.replace(line, ''), options);
    expect(findings).toEqual([expect.stringMatching(pattern)]);
    expect(findings[0]).toMatch(/key.schedule/);
  }
});

test('such a key schedule does too few rounds only if it stops early', async () => {
  const text = main.text.replace('#hight_deltas+SUBKEY_BYTES', '#hight_deltas+96');
  expect(await findingsOf(text)).toEqual([expect.stringMatching(/too few rounds: .* round 24,/)]);
});

test('such a key schedule is checked with no routine to use its keys', async () => {
  const text = main.text
    .replace(/^function hight_(en|de)crypt[\s\S]*?^end_function.*/gm, '')
    .replace('swpb    DELTA_PAIR', '');
  expect(await findingsOf(text)).toEqual([expect.stringMatching(/never makes SK1\b/)]);
});

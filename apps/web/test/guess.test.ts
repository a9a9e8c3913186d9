import { findVariant, loadSources } from '@roundscope/workbench';
import { expect, test } from 'vitest';
import { ciphersNamedIn, deviceFor } from '../src/simulation/guess.ts';
import { guessBinding } from '../src/simulation/open-jobs.ts';

test.each([
  [['lea192_encrypt'], 'lea-192'],
  [['LEA_256_Encrypt'], 'lea-256'],
  [['main.S', 'hightEncrypt'], 'hight'],
  [['clear_state', 'modes', 'search', 'encrypt'], undefined],
])('the names %j suggest %s', (names, cipher) => {
  expect(ciphersNamedIn(names)[0]).toBe(cipher);
});

test.each([
  ['; for the ATtiny45\nret', 'attiny45'],
  ['mov r12, r13\nadd @r14+, r15', 'msp430f1611'],
  ['ret', 'atmega328p'],
  ['nonsense', 'atmega328p'],
])('the source %j is for the %s', (text, device) => {
  expect(deviceFor([{ name: 'a.S', text }], 'atmega328p')).toBe(device);
});

test('labels that name only a family get the member that the code computes', async () => {
  const sources = await loadSources(findVariant('lea-256/atmega128/fast'));
  const files = sources.map(({ name, text }, index) => ({
    name: index === 0 ? 'main.S' : name,
    text: text.replaceAll('lea256', 'lea'),
  }));
  const likely = { cipher: 'lea-128', device: 'atmega128' };
  expect(await guessBinding({ name: 'main.S', files }, likely)).toEqual({
    cipher: 'lea-256',
    device: 'atmega128',
  });
});

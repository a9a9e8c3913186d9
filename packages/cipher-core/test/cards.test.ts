import { expect, it } from 'vitest';
import { cardOf, ciphers, findCipher, warningText } from '../src/index.ts';

const having = (test) => ciphers.filter((cipher) => test(cardOf(cipher))).map(({ id }) => id);

it.each(ciphers)('$name has a whole card', (cipher) => {
  const sentence = expect.stringMatching(/\w.*\.$/);
  expect(cardOf(cipher)).toMatchObject({ structure: sentence, origin: sentence, verified: sentence });
});

it('calls just these ciphers broken', () => {
  expect(having(({ warnings }) => warnings[0]?.level === 'broken').sort()).toEqual([
    'des',
    'desl',
    'kasumi',
    'ktantan-32',
    'ktantan-48',
    'ktantan-64',
    'tea',
  ]);
});

it('owns up where no vector has been published', () => {
  expect(having(({ verified }) => verified.startsWith('No published vector')).sort()).toEqual([
    'desl',
    'desxl',
    'mcrypton-128',
    'mcrypton-64',
    'mcrypton-96',
    'sea-96-8',
  ]);
});

it.each([
  ['aes-128', /^$/],
  ['hight', /^Unfit for new designs\. Blocks of 64 bits repeat within about 32 GB/],
  ['katan-32', /key of 80 bits is too short.*within about 256 KB/],
  ['des', /^Broken\. Its 56-bit key/],
])('warns of %s by its sizes', (id, text) => {
  expect(warningText(findCipher(id))).toMatch(text);
});

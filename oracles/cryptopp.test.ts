/** The C cores against Crypto++, which shares no code with them. */
import { ciphers } from '@roundscope/cipher-core';
import { describe, expect, it } from 'vitest';
import { expectAgreement, RANDOM_INPUTS, recordsOf } from './cipher-library.ts';
import { compileHelper, runTool } from './native.ts';

/** Crypto++'s header and class, by cipher or by whole family. Null says that Crypto++ lacks it. */
const COUNTERPARTS: Record<string, [header: string, className: string] | null> = {
  aes: ['aes.h', 'AES'],
  des: ['des.h', 'DES'],
  desl: null,
  desx: ['des.h', 'DES_XEX3'],
  desxl: null,
  hight: ['hight.h', 'HIGHT'],
  idea: ['idea.h', 'IDEA'],
  kasumi: null,
  katan: null,
  lea: ['lea.h', 'LEA'],
  mcrypton: null,
  noekeon: null,
  present: null,
  sea: null,
  'simon-64-96': ['simon.h', 'SIMON64'],
  'simon-64-128': ['simon.h', 'SIMON64'],
  'simon-128-128': ['simon.h', 'SIMON128'],
  'simon-128-192': ['simon.h', 'SIMON128'],
  'simon-128-256': ['simon.h', 'SIMON128'],
  'speck-64-96': ['speck.h', 'SPECK64'],
  'speck-64-128': ['speck.h', 'SPECK64'],
  'speck-128-128': ['speck.h', 'SPECK128'],
  'speck-128-192': ['speck.h', 'SPECK128'],
  'speck-128-256': ['speck.h', 'SPECK128'],
  tea: ['tea.h', 'TEA'],
};

/** Where Crypto++ lays a key out differently. It takes DESX's k, k1, k2 as k1, k, k2. */
const KEY_LAYOUTS: Record<string, (key: Uint8Array) => Uint8Array> = {
  desx: (key) => Buffer.concat([key.subarray(8, 16), key.subarray(0, 8), key.subarray(16)]),
};

const pairs = ciphers.map((cipher) => ({
  cipher,
  counterpart: COUNTERPARTS[cipher.id in COUNTERPARTS ? cipher.id : cipher.family],
}));

describe('Crypto++', () => {
  it('has been looked up for every cipher', () => {
    expect(
      pairs.filter(({ counterpart }) => counterpart === undefined).map(({ cipher }) => cipher.id),
    ).toEqual([]);
  });

  for (const { cipher, counterpart } of pairs) {
    if (!counterpart) continue;
    const [header, className] = counterpart;

    it(`agrees with ${cipher.name} on ${RANDOM_INPUTS} random inputs, both ways`, async () => {
      // Compiling its headers takes far longer than running it.
      const flags = ['-O0', '-include', `cryptopp/${header}`, `-DCIPHER=${className}`, '-lcryptopp'];
      const helper = compileHelper(new URL('cryptopp.cpp', import.meta.url), flags);
      const layOut = KEY_LAYOUTS[cipher.id] ?? ((key) => key);
      await expectAgreement(cipher, (inputs) => {
        const input = recordsOf(inputs.map(({ key, block }) => ({ key: layOut(key), block })));
        return runTool(helper, [String(cipher.keyBytes)], { input });
      });
    });
  }
});

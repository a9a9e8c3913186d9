/** The C cores against Botan, which shares no code with them. */
import { Harness, randomInputs, toHex } from '@roundscope/analysis';
import { type Cipher, findCipher, loadCore } from '@roundscope/cipher-core';
import { loadProgram, variants } from '@roundscope/workbench';
import { describe, expect, it } from 'vitest';
import { expectAgreement, type Filter, RANDOM_INPUTS, recordsOf } from './cipher-library.ts';
import { compileHelper, runTool } from './native.ts';

/** Botan's name for each cipher that it has. */
const NAMES: Record<string, string> = {
  'aes-128': 'AES-128',
  'aes-192': 'AES-192',
  'aes-256': 'AES-256',
  des: 'DES',
  idea: 'IDEA',
  kasumi: 'KASUMI',
  'noekeon-indirect': 'Noekeon',
};

function botan({ id, keyBytes }: Cipher): Filter {
  const flags = ['-isystem', '/usr/include/botan-2', '-lbotan-2'];
  const helper = compileHelper(new URL('botan.c', import.meta.url), flags);
  return (inputs) => runTool(helper, [NAMES[id], String(keyBytes)], { input: recordsOf(inputs) });
}

describe('Botan', () => {
  it.each(Object.keys(NAMES))(`agrees with %s on ${RANDOM_INPUTS} random inputs, both ways`, (id) => {
    const cipher = findCipher(id);
    return expectAgreement(cipher, botan(cipher));
  });

  it("agrees with noekeon-direct, given the indirect mode's working key", async () => {
    const [direct, indirect] = [findCipher('noekeon-direct'), findCipher('noekeon-indirect')];
    const core = await loadCore(direct);
    const inputs = randomInputs(direct, RANDOM_INPUTS, 1);
    const ours = inputs.flatMap(({ key, block }) => {
      const workingKey = core.encrypt(new Uint8Array(direct.keyBytes), key);
      return [core.encrypt(workingKey, block), core.decrypt(workingKey, block)];
    });
    const answers = botan(indirect)(inputs);
    expect(toHex(Buffer.concat(ours))).toBe(toHex(answers));
  });

  describe('on the extreme factors of idea, which random words all but never are', () => {
    const idea = findCipher('idea');
    // 0 stands for 2¹⁶.
    const words = [0, 1, 0x8000, 0xffff];
    const repeated = (word: number, bytes: number) =>
      Uint8Array.from({ length: bytes }, (_, index) => (index % 2 ? word : word >> 8));
    const inputs = words.flatMap((key) =>
      words.map((block) => ({ key: repeated(key, idea.keyBytes), block: repeated(block, idea.blockBytes) })),
    );

    it('agrees with the C core', () => expectAgreement(idea, botan(idea), inputs));

    it.each(variants.filter(({ cipher }) => cipher === idea.id))('agrees with $id', async (variant) => {
      const harness = new Harness(await loadProgram(variant));
      for (const input of inputs) {
        const ours = [harness.run('encrypt', input).output, harness.run('decrypt', input).output];
        expect(toHex(Buffer.concat(ours))).toBe(toHex(botan(idea)([input])));
      }
    });
  });
});

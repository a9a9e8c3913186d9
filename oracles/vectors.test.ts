/** Outside known-answer vectors, through every core and every variant. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fromHex, Harness, runCtr, toHex } from '@roundscope/analysis';
import { type Cipher, ciphers, type Direction, loadCore, type Vector } from '@roundscope/cipher-core';
import { loadProgram, variants } from '@roundscope/workbench';
import { describe, expect, it } from 'vitest';

const FOLDER =
  process.env.ROUNDSCOPE_VECTORS || fileURLToPath(new URL('../../shared/vectors', import.meta.url));

/** With `iv` it is a CTR vector, whose texts may be of any length. */
type KnownAnswer = Vector & { cipher: string; iv?: string };

type BlockFunction = (direction: Direction, key: Uint8Array, block: Uint8Array) => Uint8Array;

function readVectors(): KnownAnswer[] {
  if (!existsSync(FOLDER))
    throw new Error(`There is no ${FOLDER}. Name the vectors' folder in ROUNDSCOPE_VECTORS.`);
  return readdirSync(FOLDER)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => JSON.parse(readFileSync(join(FOLDER, name), 'utf8')).vectors);
}

/** The counter is the whole block, as one big-endian number that wraps. */
function counterMode(run: BlockFunction, key: Uint8Array, iv: string, text: Uint8Array): Uint8Array {
  const keystream: number[] = [];
  for (let counter = BigInt(`0x${iv}`); keystream.length < text.length; counter++) {
    const digits = counter.toString(16).padStart(iv.length, '0').slice(-iv.length);
    keystream.push(...run('encrypt', key, fromHex(digits)));
  }
  return text.map((byte, i) => byte ^ keystream[i]);
}

const allVectors = readVectors();

function expectKnownAnswers(cipher: Cipher, run: BlockFunction, decrypts: boolean): void {
  const vectors = allVectors.filter((vector) => vector.cipher === cipher.id);
  expect(vectors.length, `vectors for ${cipher.id} in ${FOLDER}`).toBeGreaterThan(0);
  for (const { key, iv, plaintext, ciphertext, source } of vectors) {
    const answer = (direction: Direction, text: string) =>
      toHex(
        iv ? counterMode(run, fromHex(key), iv, fromHex(text)) : run(direction, fromHex(key), fromHex(text)),
      );
    expect(answer('encrypt', plaintext), `${source}, key ${key}`).toBe(ciphertext);
    if (decrypts) expect(answer('decrypt', ciphertext), `${source}, key ${key}`).toBe(plaintext);
  }
}

describe.each(ciphers)('the known answers of $name', (cipher) => {
  it('come from the C core', async () => {
    const core = await loadCore(cipher);
    expectKnownAnswers(cipher, core.run.bind(core), true);
  });

  it.each(variants.filter((variant) => variant.cipher === cipher.id))('come from $id', async (variant) => {
    const harness = new Harness(await loadProgram(variant));
    const run: BlockFunction = (direction, key, block) => harness.run(direction, { key, block }).output;
    expectKnownAnswers(cipher, run, variant.symbols.decrypt !== undefined);
  });
});

const counterVectors = allVectors.filter(({ iv }) => iv);

it.each(variants.filter(({ cipher }) => counterVectors.some((vector) => vector.cipher === cipher)))(
  'the CTR vectors come from $id as whole messages',
  async (variant) => {
    const program = await loadProgram(variant);
    for (const { cipher, key, iv = '', plaintext, ciphertext, source } of counterVectors) {
      if (cipher !== variant.cipher) continue;
      const { output } = runCtr(program, {
        key: fromHex(key),
        block: fromHex(iv),
        message: fromHex(plaintext),
      });
      expect(toHex(output), source).toBe(ciphertext);
    }
  },
);

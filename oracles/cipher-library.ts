/** Holds a C core to a native cipher library, which a helper program wraps as a filter. */
import { edgeInputs, type Input, knownInput, randomInputs, toHex } from '@roundscope/analysis';
import { type Cipher, loadCore } from '@roundscope/cipher-core';
import { expect } from 'vitest';

export const RANDOM_INPUTS = 1000;
const SEED = 0x63727970;

/** Answers each input with its block encrypted, and then the same block decrypted. */
export type Filter = (inputs: Input[]) => Uint8Array;

/** What a helper reads: each key, and then its block. */
export const recordsOf = (inputs: Input[]): Uint8Array =>
  Buffer.concat(inputs.flatMap(({ key, block }) => [key, block]));

export async function expectAgreement(
  cipher: Cipher,
  filter: Filter,
  others: Input[] = [...edgeInputs(cipher), ...randomInputs(cipher, RANDOM_INPUTS, SEED)],
): Promise<void> {
  const inputs = [knownInput(cipher), ...others];
  const answers = toHex(filter(inputs), cipher.blockBytes).split(' ');
  expect(answers[0], "the cipher's own vector, which settles the byte order").toBe(cipher.vector.ciphertext);

  const core = await loadCore(cipher);
  const ours = inputs.flatMap(({ key, block }) => [core.encrypt(key, block), core.decrypt(key, block)]);
  expect(ours.map((block) => toHex(block))).toEqual(answers);
}

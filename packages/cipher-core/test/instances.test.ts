import { expect, test, vi } from 'vitest';
import { ciphers, loadCore } from '../src/index.ts';

test('a family is instantiated once, however many of its cores are loaded at a time', async () => {
  const instantiate = vi.spyOn(WebAssembly, 'instantiate');
  const relatives = ciphers.filter(({ family }) => family === 'speck');
  const cores = await Promise.all([...relatives, ...relatives].map(loadCore));
  expect(instantiate).toHaveBeenCalledTimes(1);
  for (const core of cores) {
    const { key, plaintext, ciphertext } = core.cipher.vector;
    const result = core.encrypt(Buffer.from(key, 'hex'), Buffer.from(plaintext, 'hex'));
    expect(Buffer.from(result).toString('hex')).toBe(ciphertext);
  }
});

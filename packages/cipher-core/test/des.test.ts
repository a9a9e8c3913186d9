import { expect, test } from 'vitest';
import { findCipher, loadCore } from '../src/index.ts';

// A few vectors miss some S-box entries, and no library that we can run has DESL. A long chain reaches them all.
test.each([
  ['des', '854805a5fd129296'],
  ['desl', 'cac856e39c1525da'],
])('%s gives the known answer after 1,000 encryptions of zero', async (id, expected) => {
  const core = await loadCore(findCipher(id));
  const key = Uint8Array.of(0, 1, 2, 3, 4, 5, 6, 7);
  let block: Uint8Array = new Uint8Array(8);
  for (let done = 0; done < 1000; done++) block = core.encrypt(key, block);
  expect(Buffer.from(block).toString('hex')).toBe(expected);
});

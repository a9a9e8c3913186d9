import { type Input, parseHex, toHex } from '@roundscope/analysis';
import type { Cipher, Direction } from '@roundscope/cipher-core';
import type { Host } from './host.ts';

export interface InputOptions {
  key?: string;
  block?: string;
}

/** `--key` and `--block`, each of which defaults to the cipher's own vector. */
export function readInput(host: Host, options: InputOptions, cipher: Cipher, direction: Direction): Input {
  const { vector, keyBytes, blockBytes } = cipher;
  const { key = vector.key, block = direction === 'encrypt' ? vector.plaintext : vector.ciphertext } =
    options;
  const fields = {
    key: parseHex(key, { name: 'key', bytes: keyBytes }),
    block: parseHex(block, { name: 'block', bytes: blockBytes }),
  };
  for (const [name, { as, other }] of Object.entries(fields)) {
    if (other)
      host.err(`The ${name} was read as ${as}. For ${other.as}, use --${name} ${toHex(other.bytes)}.\n`);
  }
  return { key: fields.key.bytes, block: fields.block.bytes };
}

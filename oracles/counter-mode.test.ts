/** Exported counter-mode code, with tables for a key of our own, counting in a C program under simavr. */
import { createCipheriv } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomInputs, toHex } from '@roundscope/analysis';
import { findCipher } from '@roundscope/cipher-core';
import { findDevice, variants } from '@roundscope/workbench';
import { expect, it } from 'vitest';
import { withExport } from './firmware-checks.ts';
import { runTool } from './native.ts';
import { simavrRun } from './simavr/simavr.ts';

const STREAM_BYTES = 64;

it.each(variants.filter(({ prepare }) => prepare))(
  '$id counts as node:crypto does once exported',
  async (variant) => {
    const cipher = findCipher(variant.cipher);
    const [{ key, block }] = randomInputs(cipher, 1, 11);
    // Where the tables allow it, the second step carries through every free byte.
    const firstFree = block.length - Number(variant.prepare?.freeBytes);
    block.fill(0xff, firstFree).fill(0xfe, -1)[firstFree] = 0x7f;
    const macro = (name: string) => `${cipher.prefix.toUpperCase()}_${name}_BYTES`;
    const masks = variant.randomBytes ? ', key' : ''; // Any bytes give the same keystream.

    const run = await withExport(
      variant,
      (cwd, [source], header) => {
        const main = `#include <string.h>
        #include "${header}"
        uint8_t key[] = {${key.join()}}, counter[] = {${block.join()}};
        uint8_t round_keys[${macro('ROUND_KEY')}], stream[${STREAM_BYTES}];
        int main(void) {
          ${variant.symbols.keySchedule}(key, round_keys);
          for (unsigned at = 0; at < sizeof stream; at += sizeof counter) {
            ${variant.symbols.encrypt}(memcpy(stream + at, counter, sizeof counter), round_keys${masks});
            for (unsigned i = 1; i <= ${macro('FREE_COUNTER')} && ++counter[sizeof counter - i] == 0; i++) {}
          }
          __asm__ volatile("cli\\n sleep" ::: "memory");
        }\n`;
        writeFileSync(join(cwd, 'main.c'), main);
        const flags = [`-mmcu=${variant.device}`, '-Os', '-Wall', '-Werror', '-Wl,--gc-sections'];
        runTool('avr-gcc', [...flags, 'main.c', source, '-o', 'main.elf'], { cwd });
        return simavrRun(findDevice(variant.device), join(cwd, 'main.elf'));
      },
      { key, block },
    );
    const theirs = createCipheriv(`${cipher.id}-ctr`, key, block).update(new Uint8Array(STREAM_BYTES));
    expect(toHex(run.read('stream', STREAM_BYTES))).toBe(theirs.toString('hex'));
  },
);

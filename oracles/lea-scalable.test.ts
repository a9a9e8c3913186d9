/** The three scalable exports of LEA in one program, built as their opening comment says. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { knownInput, measure, toHex } from '@roundscope/analysis';
import { exportVariant, findDevice, findVariant, loadProgram } from '@roundscope/workbench';
import { expect, it } from 'vitest';
import { runTool, withTempDir } from './native.ts';
import { simavrRun } from './simavr/simavr.ts';

const DEVICE = 'atmega128';
const STUB_BYTES = 6;

it('links all three key sizes over one body', async () => {
  const variants = [128, 192, 256].map((bits) => findVariant(`lea-${bits}/${DEVICE}/scalable`));
  const programs = await Promise.all(variants.map((variant) => loadProgram(variant)));
  const exported = await Promise.all(variants.map((variant) => exportVariant(variant)));
  const uses = programs.map(({ cipher }, i) => {
    const { key, block } = knownInput(cipher);
    const { keySchedule, encrypt, decrypt } = variants[i].symbols;
    return `#include "${exported[i][1].name}"
      uint8_t key${i}[] = {${key.join()}}, block${i}[] = {${block.join()}}, ciphertext${i}[16];
      static void use${i}(void) {
        ${keySchedule}(key${i}, round_keys);
        ${encrypt}(block${i}, round_keys);
        memcpy(ciphertext${i}, block${i}, 16);
        ${decrypt}(block${i}, round_keys);
      }`;
  });
  const main = `#include <stdint.h>
    #include <string.h>
    uint8_t round_keys[768];
    ${uses.join('\n')}
    int main(void) { use0(); use1(); use2(); __asm__ volatile("cli\\n sleep" ::: "memory"); }\n`;

  withTempDir((cwd) => {
    for (const { name, text } of [...exported.flat(), { name: 'main.c', text: main }]) {
      writeFileSync(join(cwd, name), text);
    }
    const sources = exported.map(([{ name }]) => name);
    const link = (...args: string[]) =>
      runTool('avr-gcc', [`-mmcu=${DEVICE}`, '-Wl,--gc-sections', ...args, ...sources], { cwd });

    link('-Os', 'main.c', '-o', 'main.elf');
    const run = simavrRun(findDevice(DEVICE), join(cwd, 'main.elf'));
    programs.forEach(({ cipher: { vector } }, i) => {
      expect(toHex(run.read(`ciphertext${i}`, 16))).toBe(vector.ciphertext);
      expect(toHex(run.read(`block${i}`, 16))).toBe(vector.plaintext);
    });

    const routines = variants.flatMap(({ symbols }) => Object.values(symbols));
    const roots = routines.map((symbol) => `-Wl,--require-defined=${symbol}`);
    link('-nostdlib', ...roots, '-e', routines[0], '-o', 'kept.elf');
    runTool('avr-objcopy', ['-O', 'binary', 'kept.elf', 'kept.bin'], { cwd });
    expect(readFileSync(join(cwd, 'kept.bin'))).toHaveLength(
      measure(programs[0]).bytes.total + 6 * STUB_BYTES,
    );
  });
});

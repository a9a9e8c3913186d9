/** Every bundled AVR variant against simavr and avr-gcc: its cycles, its output, its size and its export. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  edgeInputs,
  footprint,
  Harness,
  isDirection,
  knownInput,
  measure,
  type Program,
  randomInputs,
  routinesOf,
  toHex,
} from '@roundscope/analysis';
import { type Observer, readElf, SeededRandom } from '@roundscope/machine';
import { exportVariant, findDevice, loadProgram, type Variant, variants } from '@roundscope/workbench';
import { describe, expect, it } from 'vitest';
import { buildImage } from '../scripts/firmware/build-image.ts';
import { runTool, withTempDir } from './native.ts';
import { simavrCall, simavrRun } from './simavr/simavr.ts';

const avrVariants = variants.filter(({ chip }) => chip === 'avr');

/** Builds as an exported header tells its user to. */
function avrGcc(device: string, cwd: string, ...args: string[]): void {
  const flags = [
    '-Os',
    '-ffunction-sections',
    '-fdata-sections',
    '-Wall',
    '-Wextra',
    '-Werror',
    '-Wl,--gc-sections',
  ];
  runTool('avr-gcc', [`-mmcu=${device}`, ...flags, ...args], { cwd });
}

/** The flash that the linker keeps for some routines, less the bytes that it adds for alignment. */
function keptByLinker(device: string, cwd: string, source: string, symbols: string[]): number {
  const roots = symbols.map((symbol) => `-Wl,--require-defined=${symbol}`);
  const withoutStartUp = ['-nostdlib', '-Wl,--defsym=__do_copy_data=0,--defsym=__do_clear_bss=0'];
  avrGcc(
    device,
    cwd,
    ...withoutStartUp,
    ...roots,
    '-e',
    symbols[0],
    '-Wl,-Map=kept.map',
    source,
    '-lgcc',
    '-o',
    'kept.elf',
  );
  runTool('avr-objcopy', ['-O', 'binary', 'kept.elf', 'kept.bin'], { cwd });
  const [mapOfFlash] = readFileSync(join(cwd, 'kept.map'), 'utf8').split(/^\.bss\s/m);
  const fills = [...mapOfFlash.matchAll(/^ \*fill\*\s+\S+\s+(\S+)/gm)];
  return fills.reduce((bytes, [, fill]) => bytes - Number(fill), readFileSync(join(cwd, 'kept.bin')).length);
}

async function withExport<T>(
  variant: Variant,
  use: (directory: string, source: string, header: string) => T,
) {
  const files = await exportVariant(variant);
  return withTempDir((directory) => {
    for (const { name, text } of files) writeFileSync(join(directory, name), text);
    return use(directory, files[0].name, files[1].name);
  });
}

/** Encrypts the standard's example into `ciphertext`, and decrypts that in `block` if the variant can. */
function userProgram(
  { symbols, keys, roundKeyBytes, randomBytes }: Variant,
  { cipher, core }: Program,
  header: string,
) {
  const { key, block } = knownInput(cipher);
  const array = (name: string, bytes: Uint8Array) => `uint8_t ${name}[] = {${bytes.join()}};`;
  const roundKeys = keys === 'standard' ? core.keySchedule(key) : new Uint8Array(roundKeyBytes);
  const expand = (symbol?: string) => (symbol ? `${symbol}(key, round_keys);` : '');
  const callArguments = [
    'block',
    keys === 'master' ? 'key' : 'round_keys',
    ...(randomBytes > 0 ? ['fresh'] : []),
  ];
  const apply = (symbol?: string) => (symbol ? `${symbol}(${callArguments.join()});` : '');
  return `#include "${header}"
    ${array('key', key)}
    ${array('block', block)}
    ${array('round_keys', roundKeys)}
    ${array('fresh', new SeededRandom(1).bytes(randomBytes))}
    volatile uint8_t ciphertext[sizeof block];
    int main(void) {
      ${expand(symbols.keySchedule)}
      ${apply(symbols.encrypt)}
      for (unsigned i = 0; i < sizeof block; i++) ciphertext[i] = block[i];
      ${expand(symbols.decryptKeySetup)}
      ${apply(symbols.decrypt)}
      __asm__ volatile("cli\\n sleep" ::: "memory");
    }\n`;
}

describe.each(avrVariants.map((variant) => [variant.id, variant] as const))('%s', (_, variant) => {
  it('takes the same cycles and gives the same output in simavr', async () => {
    const program = await loadProgram(variant);
    const { cipher, image, entries, target } = program;
    const { sram } = target.device;
    const harness = new Harness(program);
    const inputs = [knownInput(cipher), ...edgeInputs(cipher).slice(0, 2), ...randomInputs(cipher, 3, 1)];
    expect.assertions(routinesOf(program).length * inputs.length);

    for (const routine of routinesOf(program)) {
      const buffers = harness.buffers(routine);
      const written = buffers[isDirection(routine) ? 0 : 1];
      for (const input of inputs) {
        let onEntry = new Uint8Array(0);
        const observer: Observer = {
          start(cells) {
            onEntry = cells.slice(sram.start, sram.end);
          },
          step() {},
        };
        const ours = harness.run(routine, input, { observer });
        const theirs = simavrCall(target.device, {
          flash: image.flash,
          ram: [{ address: sram.start, bytes: onEntry }],
          entry: entries[routine] as number,
          arguments: buffers.map(({ start }) => start),
        });
        expect([ours.cycles, toHex(ours.output)], routine).toEqual([
          theirs.cycles,
          toHex(theirs.data.subarray(written.start, written.end)),
        ]);
      }
    }
  });

  it('is as large as what the linker keeps of its export', async () => {
    const { bytes } = measure(await loadProgram(variant));
    const linked = await withExport(variant, (directory, source) => {
      const kept = (...symbols: string[]) => keptByLinker(variant.device, directory, source, symbols);
      const routines = Object.entries(variant.symbols).map(([routine, symbol]) => [routine, kept(symbol)]);
      return { ...Object.fromEntries(routines), total: kept(...Object.values(variant.symbols)) };
    });
    expect(bytes).toMatchObject(linked);
  });

  it('works from a C program once exported', async () => {
    const program = await loadProgram(variant);
    const { vector, blockBytes } = program.cipher;
    const run = await withExport(variant, (directory, source, header) => {
      writeFileSync(join(directory, 'main.c'), userProgram(variant, program, header));
      avrGcc(variant.device, directory, 'main.c', source, '-o', 'main.elf');
      return simavrRun(program.target.device, join(directory, 'main.elf'));
    });
    expect(toHex(run.read('ciphertext', blockBytes))).toBe(vector.ciphertext);
    expect(toHex(run.read('block', blockBytes))).toBe(
      variant.symbols.decrypt ? vector.plaintext : vector.ciphertext,
    );
  });
});

it('counts what the linker keeps of odd tables, pointers outside them, RAM and code that runs on', () => {
  const source = String.raw`
    .macro table name, section, flags, body:vararg
      .section \section, "\flags"
      .type \name, @object
      \name: \body
      .size \name, . - \name
    .endm
    table before, .progmem.data.before, a, .byte 1, 2
    table odd, .progmem.data.odd, a, .byte 3, 4, 5
    table sbox, .data.sbox, aw, .byte 6, 7, 8
    table scratch, .bss.scratch, aw, .skip 5
    .global neighbour, around_table, stub, body, in_ram
    .macro routine name, section, instructions:vararg
      .section .text.\section, "ax", @progbits
      .type \name, @function
      \name:
      .irp instruction, \instructions
        \instruction
      .endr
      .size \name, . - \name
    .endm
    routine neighbour, neighbour, "ldi r30,lo8(before)", ret
    routine around_table, around_table, "ldi r30,lo8(odd-1)", "cpi r30,lo8(odd+4)", ret
    routine stub, shared, "ldi r20,24"
    routine body, shared, "rcall around_table", ret
    routine in_ram, in_ram, "lds r0,sbox+3", "sts scratch-1,r0", "rjmp neighbour"
  `;
  const entry = { ...avrVariants[0], language: 'assembly' } as const;
  withTempDir((directory) => {
    const path = join(directory, 'pieces.S');
    writeFileSync(path, source);
    const image = readElf(buildImage(entry, [['pieces.S', pathToFileURL(path)]]), findDevice(entry.device));
    const reached = (name: string) =>
      footprint(
        image,
        image.symbols.filter((symbol) => symbol.name === name).map(({ address }) => address),
      );

    for (const name of ['neighbour', 'around_table', 'stub', 'in_ram']) {
      expect(reached(name).flash, name).toBe(keptByLinker(entry.device, directory, 'pieces.S', [name]));
    }
    expect(reached('in_ram').ram).toBe(8);
  });
});

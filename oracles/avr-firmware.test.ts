/** Every bundled AVR variant against simavr and avr-gcc: its cycles, its output, its size and its export. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toHex } from '@roundscope/analysis';
import { loadProgram, measureVariant, variants } from '@roundscope/workbench';
import { describe, expect, it } from 'vitest';
import { callsOf, sizesOf, userProgram, withExport, withPieces } from './firmware-checks.ts';
import { runTool } from './native.ts';
import { simavrCall, simavrRun } from './simavr/simavr.ts';

const avrVariants = variants.filter(({ chip }) => chip === 'avr');

/** Where simavr stops. */
const SLEEP = '__asm__ volatile("cli\\n sleep" ::: "memory");';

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

describe.each(avrVariants.map((variant) => [variant.id, variant] as const))('%s', (_, variant) => {
  it('takes the same cycles and gives the same output in simavr', async () => {
    const program = await loadProgram(variant);
    const calls = callsOf(program);
    expect(calls).not.toHaveLength(0);
    for (const { routine, cycles, output, call, written } of calls) {
      const theirs = simavrCall(program.target.device, call);
      expect([cycles, toHex(output)], routine).toEqual([
        theirs.cycles,
        toHex(theirs.data.subarray(written.start, written.end)),
      ]);
    }
  });

  it('is as large as what the linker keeps of its export', async () => {
    const { bytes } = await measureVariant(variant);
    const linked = await withExport(variant, (directory, [source]) => {
      avrGcc(variant.device, directory, '-c', source, '-o', 'export.o');
      return sizesOf(variant, (symbols) => keptByLinker(variant.device, directory, 'export.o', symbols));
    });
    expect(bytes).toMatchObject(linked);
  });

  it('works from a C program once exported', async () => {
    const program = await loadProgram(variant);
    const { vector, blockBytes } = program.cipher;
    const run = await withExport(variant, (directory, [source], header) => {
      writeFileSync(join(directory, 'main.c'), userProgram(variant, program, header, SLEEP));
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
  const [like] = avrVariants;
  withPieces(like, source, (directory, file, reached) => {
    for (const name of ['neighbour', 'around_table', 'stub', 'in_ram']) {
      expect(reached(name).flash, name).toBe(keptByLinker(like.device, directory, file, [name]));
    }
    expect(reached('in_ram').ram).toBe(8);
  });
});

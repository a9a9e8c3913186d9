import { programFlash, Recorder } from '@roundscope/machine';
import {
  assembleFor,
  buildProject,
  findVariant,
  loadDisassembly,
  loadProgram,
  variants,
} from '@roundscope/workbench';
import { expect, test } from 'vitest';
import {
  chainAt,
  costOfLines,
  disassemble,
  footprint,
  Harness,
  knownInput,
  profileOf,
  runToBreakpoint,
  sourceRun,
  stepOver,
} from '../src/index.ts';

const MACROS = `.macro twice register
    inc \\register
    inc \\register
.endm`;

const MAIN = `#include "macros.inc"
.global encrypt
encrypt:
    ldi r18, 3
1:
  .rept 2
    twice r19
  .endr
    dec r18
    brne 1b
    rcall wait
    ret
wait:
    nop
    ret`;

function recorded(program, origins) {
  const observer = new Recorder();
  new Harness(program).run('encrypt', knownInput(program.cipher), { observer });
  return sourceRun(observer.finish(), origins);
}

const files = [
  { name: 'main.S', text: MAIN },
  { name: 'macros.inc', text: MACROS },
];
const { program, assembly } = await buildProject({ files, cipher: 'lea-128', device: 'atmega128' });
const run = recorded(program, assembly.origins);
const lineAt = (time) => chainAt(run, time).at(-1)?.line;

test('a macro call is charged its macro’s cycles, once for each expansion that ran', () => {
  expect(Object.fromEntries(profileOf(run, 'main.S'))).toMatchObject({
    4: { executions: 1, cycles: 1 },
    7: { executions: 6, cycles: 12 },
    10: { executions: 3, cycles: 5 },
    11: { executions: 1, cycles: 3 },
  });
  expect(profileOf(run, 'macros.inc').get(2)).toEqual({ executions: 6, cycles: 6 });
});

test('a selection’s total counts each instruction once', () => {
  expect(costOfLines(run, 'main.S', 6, 10)).toEqual({ instructions: 18, cycles: 20, bytes: 12 });
  expect(costOfLines(run, 'main.S', 1, 99).cycles).toBe(run.recording.cycle.at(-1));
});

test('step over finishes a macro call or a subroutine, but goes line by line inside the macro’s own file', () => {
  expect([stepOver(run, 1, 'main.S'), stepOver(run, 1, 'macros.inc')]).toEqual([3, 2]);
  const call = runToBreakpoint(run, 0, [{ file: 'main.S', line: 11 }]);
  expect([lineAt(call), lineAt(stepOver(run, call, 'main.S'))]).toEqual([11, 12]);
});

test('a breakpoint on a macro call stops once an expansion, and with none left the run ends', () => {
  const stops = [];
  for (let time = 0; time < run.recording.steps; stops.push(time)) {
    time = runToBreakpoint(run, time, [{ file: 'main.S', line: 7 }]);
  }
  expect(stops).toEqual([1, 3, 7, 9, 13, 15, run.recording.steps]);
});

test.each(variants.filter(({ language }) => language === 'c'))(
  'the disassembly of $id has a line for every step, and assembles again line for line',
  async (variant) => {
    const compiled = await loadProgram(findVariant(variant.id));
    const { file, origins } = await loadDisassembly(variant);
    const traced = recorded(compiled, origins);
    expect(costOfLines(traced, file.name, 1, Number.POSITIVE_INFINITY).instructions).toBe(
      traced.recording.steps,
    );

    const again = assembleFor(variant.device, [{ ...file, name: 'again.S' }]);
    expect(again.diagnostics).toEqual([]);
    expect(origins.reduce((sum, { size }) => sum + size, 0)).toBe(
      footprint(compiled.image, Object.values(compiled.entries)).flash,
    );
    // In frame addresses and shift loops, clang's compiler gives a word to a constant that its assembler would generate.
    const flash = new DataView(programFlash(compiled.target.device, compiled.image).buffer);
    const shortened = (address) =>
      variant.chip === 'msp430' &&
      flash.getUint16(address, true) >= 0x4000 &&
      (flash.getUint16(address, true) & 0x0f30) === 0x0030 &&
      [0, 1, 2, 4, 8].includes(flash.getUint16(address + 2, true));
    expect(again.origins.map(({ size }) => size)).toEqual(
      origins.map(({ size, address, kind }) =>
        kind === 'instruction' && shortened(address) ? size - 2 : size,
      ),
    );
  },
);

test('a disassembly assembles again where code follows a table of odd size', async () => {
  const text = `.section .progmem.table, "a"
.type table, @object
table: .byte 1, 2, 3
.size table, 3
.section .text.encrypt, "ax"
.balign 2
.global encrypt
encrypt:
    ldi r30, lo8(table)
    ret`;
  const { image } = assembleFor('atmega128', [{ name: 'main.S', text }]);
  const { address } = image.symbols.find(({ name }) => name === 'encrypt');
  const { target } = await loadProgram(findVariant('lea-128/atmega128/fast'));
  const { file } = disassemble(target, image, [address], 'again.S');
  expect(file.text).toMatch(/0x03.*\.balign 2\nencrypt:/s);
  expect(assembleFor('atmega128', [file]).diagnostics).toEqual([]);
});

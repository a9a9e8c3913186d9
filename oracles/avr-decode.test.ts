import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { aliases, instructionForms, operandKinds } from '@roundscope/avr-runner';
import { expect, it } from 'vitest';
import { assemble, atmega128, wordBytes } from '../packages/avr-runner/test/programs.ts';
import { runTool, withTempDir } from './native.ts';

const OPCODES = 0x1_0000;
/** Follows each opcode. It is a one-word instruction in its own right, so every opcode starts on a multiple of 4. */
const SECOND_WORD = 0x2c5a;
const FLASH_BYTES = atmega128.device.flash.end;

/** avr-objdump prints these by their real names, with the register twice. */
const REAL_NAMES: Record<string, string> = { lsl: 'add', rol: 'adc', clr: 'eor', tst: 'and' };

function comparable(mnemonic: string, operands: string[], size: number): string {
  return `${size} bytes: ${mnemonic} ${operands.map((text) => (/^\d/.test(text) ? Number(text) : text))}`;
}

/** What avr-objdump makes of each opcode of a flash image. */
function disassemble(flash: Uint8Array): (string | null)[] {
  const listing = withTempDir((directory) => {
    const path = join(directory, 'flash.bin');
    writeFileSync(path, flash);
    return runTool('avr-objdump', ['-D', '-z', '-b', 'binary', '-m', 'avr:106', path]).toString();
  });
  return [...listing.matchAll(/^ *([0-9a-f]*[048c]):\t([0-9a-f ]+)\t(\S+)([^;\n]*)/gm)].map(
    ([, address, bytes, mnemonic, rest]) => {
      if (mnemonic === '.word') return null;
      const next = Number.parseInt(address, 16) + 2;
      const operands = (rest.match(/[^\s,]+/g) ?? []).map((text) =>
        text.startsWith('.') ? String((next + Number(text.slice(1))) & (FLASH_BYTES - 1)) : text,
      );
      return comparable(mnemonic, operands, bytes.trim().split(' ').length);
    },
  );
}

function decode(flash: Uint8Array, address: number): string | null {
  const instruction = atmega128.instructionSet.decode(flash, address);
  if (!instruction) return null;
  const { mnemonic, operands, size } = instruction;
  if (mnemonic in REAL_NAMES) return comparable(REAL_NAMES[mnemonic], [...operands, ...operands], size);
  return comparable(mnemonic, operands, size);
}

it.for([0, OPCODES / 2])('decodes the 32768 opcodes from %i as avr-objdump does', (first) => {
  const opcodes = Array.from({ length: OPCODES / 2 }, (_, index) => first + index);
  const flash = wordBytes(opcodes.flatMap((opcode) => [opcode, SECOND_WORD]));
  const theirs = disassemble(flash);
  expect(theirs).toHaveLength(opcodes.length);
  const differences = opcodes
    .map((opcode, index) => ({
      opcode: opcode.toString(16),
      ours: decode(flash, 4 * index),
      theirs: theirs[index],
    }))
    .filter((row) => row.ours !== row.theirs);
  expect(differences.slice(0, 20)).toEqual([]);
});

it('encodes every row and alias, at both ends of its ranges, as avr-as does', () => {
  const lines = [...instructionForms, ...aliases].flatMap(({ mnemonic, operands }) =>
    (['min', 'max'] as const).map((end) => {
      const texts = operands.map((name) => {
        const { type, [end]: value } = operandKinds[name];
        if (type === 'pointer') return name.replace('q', String(value));
        return type === 'register' ? `r${value}` : String(value);
      });
      const relative = operands.some((name) => operandKinds[name].type === 'relative');
      const gnu = relative ? texts.with(-1, `.+(${texts.at(-1)})`) : texts;
      return { ours: `${mnemonic} ${texts.join(', ')}`, gnu: `${mnemonic} ${gnu.join(', ')}\n` };
    }),
  );
  const theirs = withTempDir((cwd) => {
    const input = lines.map(({ gnu }) => gnu).join('');
    runTool('avr-as', ['-mmcu=avrxmega6', '-mrmw', '-o', 'all.o'], { input, cwd });
    runTool('avr-ld', ['-mavrxmega6', '--no-stubs', '-Ttext=0x2000', 'all.o', '-o', 'all.elf'], { cwd });
    runTool('avr-objcopy', ['-O', 'binary', 'all.elf', 'all.bin'], { cwd });
    return new Uint8Array(readFileSync(join(cwd, 'all.bin')));
  });
  expect(assemble(lines.map(({ ours }) => ours).join(';'))).toEqual(theirs);
});

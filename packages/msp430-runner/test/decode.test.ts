import { formatInstruction } from '@roundscope/machine';
import { expect, test } from 'vitest';
import { aliases, instructionForms } from '../src/index.ts';
import { bytesOf, target } from './programs.ts';

const decode = (words: number[]) => target.instructionSet.decode(bytesOf(words), 0);

test('the tables hold 27 core and 24 emulated instructions', () => {
  expect([instructionForms.length, aliases.length]).toEqual([27, 24]);
});

test.each([
  [[0x4130], 'ret', 'return', undefined],
  [[0x4030, 0x4400], 'br #0x4400', 'jump', 0x4400],
  [[0x12b0, 0x4400], 'call #0x4400', 'call', 0x4400],
  [[0x5400], 'add r4, pc', 'jump', undefined],
  [[0x2003], 'jne 0x0008', 'branch', 8],
  [[0x4175], 'pop.b r5', 'stack', undefined],
  [[0x6505], 'rlc r5', 'shift', undefined],
  [[0xe335], 'inv r5', 'logic', undefined],
  [[0x4c15, 0xfffe], 'mov -2(r12), r5', 'load', undefined],
  [[0x4cf2, 0x1100], 'mov.b @r12+, &0x1100', 'store', undefined],
  [[0x5090, 0x10, 0x20], 'add 0x0012, 0x0024', 'arithmetic', undefined],
])('%j is %s', (words, text, kind, destination) => {
  const instruction = decode(words);
  expect(instruction && formatInstruction(instruction)).toBe(text);
  expect(instruction).toMatchObject({ kind, size: 2 * words.length, target: destination });
});

test('an MSP430X opcode, or an instruction cut short, decodes to nothing', () => {
  expect([decode([0x1504]), decode([0x4034])]).toEqual([null, null]);
});

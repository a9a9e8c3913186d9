import { formatInstruction } from '@roundscope/machine';
import { expect, it } from 'vitest';
import { flagMask } from '../src/devices.ts';
import { decodeStatement, encodeStatement, instructionForms } from '../src/index.ts';
import { assemble, atmega128, attiny45 } from './programs.ts';

const decode = (source: string, target = atmega128) => target.instructionSet.decode(assemble(source), 0);

it('encodes whatever it decodes back to the same bits, and reaches every row', () => {
  const reached = new Set();
  const changed: number[] = [];
  for (let opcode = 0; opcode <= 0xffff; opcode++) {
    const statement = decodeStatement(opcode, 0xbeef);
    if (!statement) continue;
    reached.add(statement.form);
    const [first, second = 0xbeef] = encodeStatement(statement);
    if (first !== opcode || second !== 0xbeef) changed.push(opcode);
  }
  expect(changed).toEqual([]);
  expect(reached.size).toBe(instructionForms.length);
});

it.for([
  ['ldi r15, 0', 'Operand 1 of ldi must be 16 to 31, got 15.'],
  ['movw r2, r5', 'Operand 2 of movw must be 0 to 30 in steps of 2, got 5.'],
  ['ldd r0, Y+64', 'Operand 2 of ldd must be 0 to 63, got 64.'],
])('refuses to encode %s', ([source, message]) => {
  expect(() => assemble(source)).toThrow(message);
});

it.for([
  ['add r3, r3', 'lsl r3', 'shift', '', 'HSVNZC'],
  ['adc r3, r3', 'rol r3', 'shift', 'C', 'HSVNZC'],
  ['adc r3, r4', 'adc r3, r4', 'arithmetic', 'C', 'HSVNZC'],
  ['eor r1, r1', 'clr r1', 'logic', '', 'SVNZ'],
  ['cbr r16, 0x0f', 'andi r16, 0xf0', 'logic', '', 'SVNZ'],
  ['brlo 6', 'brcs 0x0008', 'branch', 'C', ''],
  ['bclr 7', 'cli', 'other', '', 'I'],
  ['ldd r0, Y+0', 'ld r0, Y', 'load', '', ''],
  ['std Z+12, r9', 'std Z+12, r9', 'store', '', ''],
])('reads %s as %s', ([source, text, kind, read, written]) => {
  const instruction = decode(source);
  expect(instruction && formatInstruction(instruction)).toBe(text);
  expect(instruction).toMatchObject({ kind, flagsRead: flagMask(read), flagsWritten: flagMask(written) });
});

it('gives the destination of skips, calls and jumps that wrap', () => {
  expect(decode('sbrc r0, 0; nop')?.target).toBe(4);
  expect(decode('sbrc r0, 0; lds r0, 0x100')?.target).toBe(6);
  expect(decode('call 0x1fffe')?.target).toBe(0x1fffe);
  expect(decode('rjmp -4', attiny45)?.target).toBe(0xffe);
  expect(decode('ijmp')?.target).toBeUndefined();
});

it('finds no instruction in illegal bits, at an odd address, or cut off by the end of flash', () => {
  const { decode: decodeAt } = atmega128.instructionSet;
  expect(decode('0xffff')).toBeNull();
  expect(decodeAt(assemble('nop; nop'), 1)).toBeNull();
  expect(decodeAt(assemble('nop'), 2)).toBeNull();
  expect(decodeAt(assemble('jmp 0').subarray(0, 2), 0)).toBeNull();
});

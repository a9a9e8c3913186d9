import type { Device } from '@roundscope/machine';
import { expect, it } from 'vitest';
import { parseValue, placeOf } from '../src/snippets/values.ts';

it.each([
  ['7', 1, 7],
  [' 0xFF ', 1, 255],
  ['$1234', 2, 0x1234],
  ['100', 1, null],
  ['', 1, null],
  ['0x', 1, null],
  ['-1', 1, null],
  ['1g', 2, null],
])('reads %j into %i bytes as %s', (text, bytes, value) => {
  expect(parseValue(text, bytes)).toBe(value);
});

it('names a 16-bit register whole or by its half', () => {
  const [stackPointer, status, ...registers] = [1, 2, 4, 5].map((n) => ({
    name: `r${n}`,
    cell: 2 * n,
    bytes: 2,
  }));
  const device = { registers, stackPointer, status } as unknown as Device;
  expect(placeOf(device, [8, 9, 10, 11])).toBe('r5:r4');
  expect(placeOf(device, [9])).toBe('r4.hi');
  expect(placeOf(device, [0x1100])).toBe('0x1100');
});

/** What each instruction computes, and the flags that it leaves. */
import { FLAGS, SR } from './devices.ts';

const { C, Z, N, V } = FLAGS;
const OTHER_BITS = ~(C | Z | N | V);
const STATUS = SR;

/** Sets the flags from a result, given its top bit, C as 0 or 1, and whether it overflowed. */
function setFlags(
  registers: Uint16Array,
  result: number,
  sign: number,
  carry: number,
  overflow: number,
): number {
  // Arithmetic rather than branches, which a cipher's data would defeat.
  registers[STATUS] =
    (registers[STATUS] & OTHER_BITS) |
    carry |
    (((result - 1) >> 31) & Z) |
    (((0 - (result & sign)) >> 31) & N) |
    (((0 - (overflow & sign)) >> 31) & V);
  return result;
}

function decimalSum(a: number, b: number, carry: number, mask: number): number {
  let sum = carry;
  for (let shift = 0; mask >> shift !== 0; shift += 4) {
    sum += (a & (15 << shift)) + (b & (15 << shift));
    if (sum >> shift > 9) sum += 6 << shift;
  }
  return sum;
}

export function isDecimal(value: number): boolean {
  return (value & ((value << 1) | (value << 2)) & 0x8888) === 0;
}

/** Numbers the instructions that compute, for `compute`: a double by its top four bits, and a single from 0 to 3. */
export function codeOf(opcode: number): number {
  return opcode >= 0x4000 ? opcode >> 12 : (opcode >> 7) & 3;
}

/** Returns the result and sets the flags. Both operands fit `mask`, which is 0xff or 0xffff. A single has only `src`. */
export function compute(
  code: number,
  src: number,
  dst: number,
  mask: number,
  registers: Uint16Array,
): number {
  const sign = mask ^ (mask >> 1);
  let carry = registers[STATUS] & C;
  let addend = src;
  let overflow = 0;
  let result: number;
  // The cases are literals so that they compile to a jump table.
  switch (code) {
    case 0: // rrc
      result = (src >> 1) | ((0 - carry) & sign);
      carry = src & 1;
      break;
    case 1: // swpb
      return (src >> 8) | ((src & 0xff) << 8);
    case 2: // rra
      result = (src >> 1) | (src & sign);
      carry = src & 1;
      break;
    case 3: // sxt
      result = ((src << 24) >> 24) & mask;
      carry = (0 - result) >>> 31;
      break;
    case 4: // mov
      return src;
    case 10: // dadd, after which the manual leaves V undefined
      result = decimalSum(src, dst, carry, mask);
      carry = result > mask ? 1 : 0;
      result &= mask;
      break;
    case 11: // bit
    case 15: // and
      result = src & dst;
      carry = (0 - result) >>> 31;
      break;
    case 12: // bic
      return dst & ~src;
    case 13: // bis
      return dst | src;
    case 14: // xor
      result = src ^ dst;
      carry = (0 - result) >>> 31;
      overflow = src & dst;
      break;
    default:
      // add (5), addc, subc, sub and cmp (9) share one adder.
      if (code >= 7) addend ^= mask;
      if (code === 5) carry = 0;
      else if (code >= 8) carry = 1;
      result = dst + addend + carry;
      carry = (mask - result) >>> 31;
      result &= mask;
      overflow = (addend ^ result) & (dst ^ result);
  }
  return setFlags(registers, result, sign, carry, overflow);
}

/** Whether a jump is taken, given bits 10 to 12 of its opcode. */
export function isTaken(condition: number, status: number): boolean {
  switch (condition) {
    case 0:
      return (status & Z) === 0;
    case 1:
      return (status & Z) !== 0;
    case 2:
      return (status & C) === 0;
    case 3:
      return (status & C) !== 0;
    case 4:
      return (status & N) !== 0;
    case 5:
      return ((status & N) === 0) === ((status & V) === 0);
    case 6:
      return ((status & N) === 0) !== ((status & V) === 0);
    default:
      return true;
  }
}

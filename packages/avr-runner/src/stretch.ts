/**
 * Checking and correcting each instruction costs half as much again as running it. Cipher code is mostly straight
 * lines of arithmetic and loads through one pointer, so an untraced run checks such a line once and lets it run bare.
 */
import { Access, Lane } from '@roundscope/machine';
import { avrInstruction, type CPU } from 'avr8js';
import { SREG } from './devices.ts';
import { spoilsOnlyHalfCarry } from './errata.ts';
import { MemoryUse, type Operation } from './operation.ts';

/** Bounds the search, which may start again from every word. */
const MOST_INSTRUCTIONS = 128;
const MOST_CYCLES_EACH = 2;

export interface Stretch {
  instructions: number;
  /** The low register of the pointer that it loads through, or −1. */
  pointer: number;
  /** No load lies further than this above the pointer's first value, and none lies below it. */
  reach: number;
}

/** A mask of the registers that it writes, other than by stepping a pointer. */
function registersWritten({ accesses }: Operation): number {
  let mask = 0;
  for (const { access, cell, lanes } of accesses) {
    if (access === Access.Write && lanes !== Lane.Pointer) mask |= 1 << cell;
  }
  return mask;
}

/** The stretch that starts at a word address, among operations that have already run once. It may be empty. */
export function findStretch(operations: readonly (Operation | undefined)[], start: number): Stretch {
  let pointer = -1;
  let reach = 0;
  let loads = 0;
  let written = 0;
  let lastSpoiler = -1;
  let length = 0;
  for (; length < MOST_INSTRUCTIONS && start + length < operations.length; length++) {
    const operation = operations[start + length];
    if (!operation?.straight) break;
    const { base, offset, erratum, memoryUse } = operation;
    if (memoryUse === MemoryUse.Load) {
      if (base < 0 || offset < 0 || (pointer >= 0 && base !== pointer) || (written >>> base) & 3) break;
      pointer = base;
      reach = Math.max(reach, offset + loads++);
    } else if (memoryUse !== MemoryUse.None) {
      break;
    } else if (erratum) {
      if (!spoilsOnlyHalfCarry(erratum)) break;
      lastSpoiler = length;
    }
    written |= registersWritten(operation);
  }
  // Nothing in a stretch reads H, so only the last instruction to set it needs correcting. Stop just short of that one.
  return { instructions: lastSpoiler < 0 ? length : lastSpoiler, pointer, reach };
}

/** Runs a stretch, unless it could load SREG, leave memory or pass the cycle limit. Returns whether it ran. */
export function runStretch(cpu: CPU, { instructions, pointer, reach }: Stretch, cycleLimit: number): boolean {
  if (instructions === 0 || cpu.cycles + instructions * MOST_CYCLES_EACH > cycleLimit) return false;
  if (pointer >= 0) {
    const { data } = cpu;
    const address = data[pointer] | (data[pointer + 1] << 8);
    if (address <= SREG || address + reach >= data.length) return false;
  }
  for (let left = instructions; left > 0; left--) avrInstruction(cpu);
  return true;
}

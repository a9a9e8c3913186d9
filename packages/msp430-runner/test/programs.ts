import type { Image, Machine } from '@roundscope/machine';
import { msp430Targets } from '../src/index.ts';

export const [target] = msp430Targets;
export const { device } = target;
export const START = device.flash.start;

export function bytesOf(words: readonly number[]): Uint8Array {
  return new Uint8Array(Uint16Array.from(words).buffer);
}

export function wordsOf({ cells }: Machine): Uint16Array {
  return new Uint16Array(cells.buffer);
}

/** A machine about to run these words from the start of flash, with some registers set by number. */
export function machineWith(words: readonly number[], registers: Record<number, number> = {}): Machine {
  const image: Image = {
    flash: [{ address: START, bytes: bytesOf(words) }],
    data: [],
    statics: { start: device.sram.start, end: device.sram.start },
    symbols: [],
    pieces: [],
  };
  const machine = target.createMachine(image);
  for (const [number, value] of Object.entries(registers)) wordsOf(machine)[Number(number)] = value;
  return machine;
}

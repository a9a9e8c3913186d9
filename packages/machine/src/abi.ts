import type { CallingConvention, Register } from './device.ts';

/** Puts the arguments in their registers and clears the registers that a routine may take to be zero. */
export function passArguments(abi: CallingConvention, cells: Uint8Array, values: readonly number[]): void {
  if (values.length > abi.argumentCells.length) {
    throw new RangeError(`Expected at most ${abi.argumentCells.length} arguments, got ${values.length}.`);
  }
  values.forEach((value, index) => {
    cells[abi.argumentCells[index]] = value;
    cells[abi.argumentCells[index] + 1] = value >> 8;
  });
  for (const { cell, bytes } of abi.zeroed) cells.fill(0, cell, cell + bytes);
}

/** The registers that the ABI protects and that differ from `atEntry`, which was taken after `passArguments`. */
export function clobberedRegisters(abi: CallingConvention, atEntry: Uint8Array, cells: Uint8Array): string[] {
  const changed = ({ cell, bytes }: Register): boolean => {
    for (let i = cell; i < cell + bytes; i++) if (cells[i] !== atEntry[i]) return true;
    return false;
  };
  return [...abi.zeroed.filter(changed), ...abi.preserved.filter(changed)].map(({ name }) => name);
}

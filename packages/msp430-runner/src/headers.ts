/** What clang defines for the MSP430. It has no headers for the chip, and peripherals are not simulated. */
export const PREDEFINED: readonly { name: string; value: number; help: string }[] = [
  { name: '__ASSEMBLER__', value: 1, help: 'Defined in assembly, and not in C' },
  { name: 'MSP430', value: 1, help: 'Defined for every MSP430' },
  { name: '__MSP430__', value: 1, help: 'Defined for every MSP430' },
  { name: '__ELF__', value: 1, help: 'Defined where object files are ELF' },
  { name: '__GNUC__', value: 4, help: 'The major version of GCC that clang claims to be' },
  { name: '__clang__', value: 1, help: 'Defined by clang, which this assembler follows' },
  { name: '__clang_major__', value: 19, help: 'The major version of the clang that this assembler follows' },
];

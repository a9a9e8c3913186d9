/** What avr-gcc and avr-libc define about the CPU itself. Peripherals are not simulated, so they have no names. */
import { type AvrDevice, FLAG_NAMES, IO_START, RAMPZ, SPH, SPL, SREG } from './devices.ts';

/** A #define. Its name includes any parameters. */
export type BuiltIn = readonly [name: string, text: string | number, help: string];

/** avr-gcc's number for each family. */
function architectureOf({ features }: AvrDevice): number {
  if (features.includes('elpm')) return 51;
  return features.includes('jmp') ? 5 : 25;
}

export function predefinedNames(device: AvrDevice): BuiltIn[] {
  const { features, name, id } = device;
  const flags = {
    mul: ['HAVE_MUL', 'ENHANCED'],
    jmp: ['HAVE_JMP_CALL', 'MEGA'],
    elpm: ['HAVE_ELPM', 'HAVE_ELPMX', 'HAVE_RAMPZ'],
    eind: [],
    xmega: [],
  };
  const traits = [
    name,
    'HAVE_MOVW',
    'HAVE_LPMX',
    'HAVE_SPH',
    '2_BYTE_PC',
    ...features.flatMap((feature) => flags[feature]),
  ];
  return [
    ['__ASSEMBLER__', 1, 'Defined in assembly, and not in C'],
    ['__GNUC__', 5, 'The major version of the avr-gcc that this assembler follows'],
    ...['AVR', '__AVR', '__AVR__'].map((each): BuiltIn => [each, 1, 'Defined for every AVR']),
    ['__AVR_ARCH__', architectureOf(device), "avr-gcc's number for this family of devices"],
    ['__AVR_DEVICE_NAME__', id, 'The device'],
    ...traits.map((trait): BuiltIn => [`__AVR_${trait}__`, 1, `Defined for the ${name}`]),
  ];
}

export function ioNames({ features, sram, flash }: AvrDevice): BuiltIn[] {
  const io = (name: string, address: number, what: string): BuiltIn => [
    name,
    `_SFR_IO8(${address - IO_START})`,
    `The address of ${what}. For in and out, write _SFR_IO_ADDR(${name})`,
  ];
  return [
    ['_SFR_IO8(address)', '((address) + __SFR_OFFSET)', 'The data address of an I/O address'],
    ['_SFR_IO16(address)', '((address) + __SFR_OFFSET)', 'The data address of an I/O address'],
    ['_SFR_MEM8(address)', '(address)', 'A data address'],
    ['_SFR_IO_ADDR(register)', '((register) - __SFR_OFFSET)', "A register's address as in and out count it"],
    ['_SFR_MEM_ADDR(register)', '(register)', "A register's address as lds and sts count it"],
    ['_BV(bit)', '(1 << (bit))', 'The mask of a bit'],
    io('SREG', SREG, 'the status register'),
    io('SP', SPL, 'the stack pointer'),
    io('SPL', SPL, "the stack pointer's low byte"),
    io('SPH', SPH, "the stack pointer's high byte"),
    ...(features.includes('elpm') ? [io('RAMPZ', RAMPZ, "the third byte of elpm's pointer")] : []),
    ['AVR_STATUS_ADDR', '_SFR_IO_ADDR(SREG)', 'The I/O address of SREG'],
    ['AVR_STACK_POINTER_LO_ADDR', '_SFR_IO_ADDR(SPL)', 'The I/O address of SPL'],
    ['AVR_STACK_POINTER_HI_ADDR', '_SFR_IO_ADDR(SPH)', 'The I/O address of SPH'],
    ...[...FLAG_NAMES].map(
      (flag, bit): BuiltIn => [`SREG_${flag}`, `(${bit})`, `The number of the ${flag} flag's bit`],
    ),
    ...['XL', 'XH', 'YL', 'YH', 'ZL', 'ZH'].map(
      (name, i): BuiltIn => [
        name,
        `r${26 + i}`,
        `r${26 + i}, the ${i % 2 ? 'high' : 'low'} byte of ${name[0]}`,
      ],
    ),
    ['RAMSTART', sram.start, 'The first address of SRAM'],
    ['RAMEND', sram.end - 1, 'The last address of SRAM'],
    ['FLASHEND', flash.end - 1, 'The last address of flash'],
  ];
}

export function asDefines(builtIns: readonly BuiltIn[]): string {
  return builtIns.map(([name, text]) => `#define ${name} ${text}\n`).join('');
}

export function headersOf(device: AvrDevice): Map<string, string> {
  // A source may set __SFR_OFFSET to 0 first, to use the names with in and out as they are.
  const offset = `#ifndef __SFR_OFFSET\n#define __SFR_OFFSET ${IO_START}\n#endif\n`;
  return new Map([['avr/io.h', `#pragma once\n${offset}${asDefines(ioNames(device))}`]]);
}

import type { InstructionKind } from '@roundscope/machine';
import { FLAG_NAMES } from './devices.ts';
import type { OperandName } from './operands.ts';

/** One operand of the real instruction: a fixed value, or the alias's own operand of that index. */
export type AliasArgument = { value: number } | { operand: number; inverted?: true };

/** Another spelling of a row of the instruction table, from which it takes everything not given here. */
export interface Alias {
  mnemonic: string;
  operands: readonly OperandName[];
  /** The real instruction's mnemonic. */
  of: string;
  arguments: readonly AliasArgument[];
  kind?: InstructionKind;
  /** Accepted in source, but never chosen by the decoder. */
  sourceOnly?: true;
  help: string;
}

const twice = { operands: ['Rd'], arguments: [{ operand: 0 }, { operand: 0 }] } as const;

function branch(mnemonic: string, flag: string, when: 0 | 1, meaning: string): Alias {
  return {
    mnemonic,
    operands: ['near'],
    of: when ? 'brbs' : 'brbc',
    arguments: [{ value: FLAG_NAMES.indexOf(flag) }, { operand: 0 }],
    help: `Branch if ${meaning} (${flag} = ${when})`,
  };
}

/** In the order of FLAG_NAMES. */
const FLAG_MEANINGS = [
  'carry',
  'zero',
  'negative',
  'overflow',
  'sign',
  'half-carry',
  'T',
  'interrupt-enable',
];

const flagSetters = FLAG_MEANINGS.flatMap((meaning, value): Alias[] => {
  const letter = FLAG_NAMES[value].toLowerCase();
  const shared = { operands: [], arguments: [{ value }] };
  return [
    { ...shared, mnemonic: `se${letter}`, of: 'bset', help: `Set the ${meaning} flag` },
    { ...shared, mnemonic: `cl${letter}`, of: 'bclr', help: `Clear the ${meaning} flag` },
  ];
});

// biome-ignore format: laid out like the instruction table
export const aliases: readonly Alias[] = [
  { mnemonic: 'lsl', of: 'add', ...twice, kind: 'shift',
    help: 'Shift left: 0 enters bit 0, and bit 7 goes to C' },
  { mnemonic: 'rol', of: 'adc', ...twice, kind: 'shift',
    help: 'Rotate left through the carry: C enters bit 0, and bit 7 goes to C' },
  { mnemonic: 'clr', of: 'eor', ...twice,
    help: 'Clear a register, leaving the carry alone: Rd ← 0' },
  { mnemonic: 'tst', of: 'and', ...twice,
    help: 'Set the flags by whether Rd is zero or negative' },
  { mnemonic: 'ser', of: 'ldi', operands: ['RdUpper'], arguments: [{ operand: 0 }, { value: 0xff }], sourceOnly: true,
    help: 'Set every bit of a register: Rd ← 0xff' },
  { mnemonic: 'sbr', of: 'ori', operands: ['RdUpper', 'K8'], arguments: [{ operand: 0 }, { operand: 1 }],
    sourceOnly: true,
    help: 'Set the bits of a mask: Rd ← Rd | K' },
  { mnemonic: 'cbr', of: 'andi', operands: ['RdUpper', 'K8'], arguments: [{ operand: 0 }, { operand: 1, inverted: true }],
    sourceOnly: true,
    help: 'Clear the bits of a mask: Rd ← Rd & ~K' },

  branch('brcs', 'C', 1, 'the carry is set'),
  branch('brcc', 'C', 0, 'the carry is clear'),
  { ...branch('brlo', 'C', 1, 'lower, unsigned'), sourceOnly: true },
  { ...branch('brsh', 'C', 0, 'the same or higher, unsigned'), sourceOnly: true },
  branch('breq', 'Z', 1, 'equal'),
  branch('brne', 'Z', 0, 'not equal'),
  branch('brmi', 'N', 1, 'negative'),
  branch('brpl', 'N', 0, 'not negative'),
  branch('brvs', 'V', 1, 'the result overflowed'),
  branch('brvc', 'V', 0, 'the result did not overflow'),
  branch('brlt', 'S', 1, 'less, signed'),
  branch('brge', 'S', 0, 'greater or equal, signed'),
  branch('brhs', 'H', 1, 'the half-carry is set'),
  branch('brhc', 'H', 0, 'the half-carry is clear'),
  branch('brts', 'T', 1, 'the T flag is set'),
  branch('brtc', 'T', 0, 'the T flag is clear'),
  branch('brie', 'I', 1, 'interrupts are enabled'),
  branch('brid', 'I', 0, 'interrupts are disabled'),
  ...flagSetters,
];

/** The real instruction's operand values, given the alias's. */
export function expandAlias(alias: Alias, values: readonly number[]): number[] {
  return alias.arguments.map((argument) => {
    if ('value' in argument) return argument.value;
    return argument.inverted ? ~values[argument.operand] & 0xff : values[argument.operand];
  });
}

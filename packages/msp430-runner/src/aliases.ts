import type { InstructionKind } from '@roundscope/machine';
import { CG, PC, SP, SR } from './devices.ts';
import { GENERATED_CONSTANTS, type Operand } from './operands.ts';

/** One operand of the real instruction: a fixed one, or the alias's own. */
export type AliasArgument = Operand | 'operand';

/** An emulated instruction: another spelling of a double, from which it takes everything not given here. */
export interface Alias {
  mnemonic: string;
  /** The real instruction's mnemonic. */
  of: string;
  source: AliasArgument;
  destination: AliasArgument;
  hasByteForm: boolean;
  kind?: InstructionKind;
  help: string;
}

function constant(value: number): Operand {
  const register = GENERATED_CONSTANTS.find((each) => each.value === value)?.register ?? CG;
  return { mode: 'constant', register, value };
}

function register(number: number): Operand {
  return { mode: 'register', register: number, value: 0 };
}

const popped: Operand = { mode: 'increment', register: SP, value: 0 };
const twice = { source: 'operand', destination: 'operand', hasByteForm: true, kind: 'shift' } as const;

function withConstant(value: number) {
  return { source: constant(value), destination: 'operand', hasByteForm: true } as const;
}

function statusBit(mask: number) {
  return { source: constant(mask), destination: register(SR), hasByteForm: false, kind: 'other' } as const;
}

/** Where two fit an instruction, the decoder takes the first: `ret` is also `pop pc`. */
// biome-ignore format: laid out like the instruction table
export const aliases: readonly Alias[] = [
  { mnemonic: 'nop', of: 'mov', source: constant(0), destination: register(CG), hasByteForm: false, kind: 'other',
    help: 'Do nothing for one cycle' },
  { mnemonic: 'ret', of: 'mov', source: popped, destination: register(PC), hasByteForm: false, kind: 'return',
    help: 'Return from a routine: pop PC' },
  { mnemonic: 'br', of: 'mov', source: 'operand', destination: register(PC), hasByteForm: false, kind: 'jump',
    help: 'Jump anywhere: PC ← src' },
  { mnemonic: 'pop', of: 'mov', source: popped, destination: 'operand', hasByteForm: true, kind: 'stack',
    help: 'Pop from the stack: dst ← @SP, then SP ← SP + 2' },

  { mnemonic: 'clrc', of: 'bic', ...statusBit(1), help: 'Clear the carry flag' },
  { mnemonic: 'setc', of: 'bis', ...statusBit(1), help: 'Set the carry flag' },
  { mnemonic: 'clrz', of: 'bic', ...statusBit(2), help: 'Clear the zero flag' },
  { mnemonic: 'setz', of: 'bis', ...statusBit(2), help: 'Set the zero flag' },
  { mnemonic: 'clrn', of: 'bic', ...statusBit(4), help: 'Clear the negative flag' },
  { mnemonic: 'setn', of: 'bis', ...statusBit(4), help: 'Set the negative flag' },
  { mnemonic: 'dint', of: 'bic', ...statusBit(8), help: 'Disable interrupts' },
  { mnemonic: 'eint', of: 'bis', ...statusBit(8), help: 'Enable interrupts' },

  { mnemonic: 'clr', of: 'mov', ...withConstant(0), help: 'Clear, leaving the flags alone: dst ← 0' },
  { mnemonic: 'inc', of: 'add', ...withConstant(1), help: 'Increment: dst ← dst + 1' },
  { mnemonic: 'incd', of: 'add', ...withConstant(2), help: 'Increment twice: dst ← dst + 2' },
  { mnemonic: 'dec', of: 'sub', ...withConstant(1), help: 'Decrement: dst ← dst − 1' },
  { mnemonic: 'decd', of: 'sub', ...withConstant(2), help: 'Decrement twice: dst ← dst − 2' },
  { mnemonic: 'adc', of: 'addc', ...withConstant(0), help: 'Add the carry: dst ← dst + C' },
  { mnemonic: 'dadc', of: 'dadd', ...withConstant(0), help: 'Add the carry to decimal digits: dst ← dst + C' },
  { mnemonic: 'sbc', of: 'subc', ...withConstant(0), help: 'Subtract the borrow: dst ← dst − 1 + C' },
  { mnemonic: 'tst', of: 'cmp', ...withConstant(0), help: 'Set the flags by whether dst is zero or negative, and set C' },
  { mnemonic: 'inv', of: 'xor', ...withConstant(-1), help: 'Invert every bit: dst ← ~dst. C is set unless the result is zero' },

  { mnemonic: 'rla', of: 'add', ...twice,
    help: 'Shift left: 0 enters bit 0, and the top bit goes to C' },
  { mnemonic: 'rlc', of: 'addc', ...twice,
    help: 'Rotate left through the carry: C enters bit 0, and the top bit goes to C' },
];

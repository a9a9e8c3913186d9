/** Reads an operand's text into the bits that encode it. */
import { type Expression, type Placement, quote, type Scope, SourceError } from '@roundscope/assembler';
import { CG, PC, SP, SR } from './devices.ts';
import { GENERATED_CONSTANTS } from './operands.ts';
import type { Role } from './spellings.ts';

export const MODE_BITS = { register: 0, indexed: 1, indirect: 2, increment: 3 } as const;

/** Gives an extension word, which will lie at `address`. */
type Word = (placement: Placement, address: number) => number;

export interface Field {
  register: number;
  bits: number;
  word?: Word;
}

export interface OperandContext {
  mnemonic: string;
  byte: boolean;
  /** Whether an immediate may come from the constant generator. */
  generates: boolean;
  scope: Scope;
}

/** clang also calls r4 the frame pointer. */
export const REGISTER_NAMES: ReadonlyMap<string, number> = new Map([
  ...Array.from({ length: 16 }, (_, number): [string, number] => [`r${number}`, number]),
  ...Object.entries({ pc: PC, sp: SP, sr: SR, cg: CG, fp: 4 }),
]);

const VALID: Record<Exclude<Role, 'label'>, string> = {
  source: 'Rn, x(Rn), label, &address, @Rn, @Rn+ or #N',
  destination: 'Rn, x(Rn), label or &address',
  inPlace: 'Rn, x(Rn), label, &address, @Rn or @Rn+',
};
const INDEXED = /^(.*[\w.)])\s*\(\s*([\w.]+)\s*\)$/;
const JUMP_REACH = 512n;

export function registerNamed(text: string): number | undefined {
  return REGISTER_NAMES.get(text.toLowerCase());
}

function registerIn(text: string, scope: Scope): number | undefined {
  const number = registerNamed(text) ?? scope.registerAlias(text);
  if (number === undefined) {
    if (!/^r\d+$/i.test(text) || isDefined(text, scope)) return undefined;
  } else if (number >= 0 && number <= 15) return Number(number);
  throw notRegister(text);
}

/** A label may be called r16, but an unknown r16 is surely meant for a register. */
function isDefined(name: string, scope: Scope): boolean {
  const expression = scope.expression(name);
  return typeof expression === 'bigint' || expression.kind !== 'symbol' || expression.site !== undefined;
}

function notRegister(text: string): SourceError {
  return new SourceError(`Expected a register (r0–r15, pc, sp, sr or cg), but this is ${quote(text)}.`, text);
}

function requireRegister(text: string, scope: Scope): number {
  const register = registerIn(text, scope);
  if (register === undefined) throw notRegister(text);
  return register;
}

function truncated(value: bigint, bits: number, { warn }: Placement): number {
  const limit = 1n << BigInt(bits);
  if (value >= limit || value < -limit)
    warn(`${value} does not fit in ${bits} bits, so only its low ${bits} count.`);
  return Number(value & 0xffffn);
}

function plainWord(expression: Expression, bits = 16): Word {
  return (placement) => {
    const { value, isAddress } = placement.resolve(expression);
    return truncated(value, isAddress ? 16 : bits, placement);
  };
}

/** clang makes a label relative to PC, and takes a number to be relative already. */
function relativeWord(text: string, scope: Scope, advice?: string): Word {
  const expression = scope.expression(text);
  return (placement, address) => {
    const { value, isAddress } = placement.resolve(expression);
    if (!isAddress && advice) placement.warn(advice);
    return truncated(isAddress ? value - BigInt(address) : value, 16, placement);
  };
}

function immediate(text: string, { byte, generates, scope }: OperandContext): Field {
  const value = generates ? scope.plainNumber(text) : undefined;
  const generated = value !== undefined && GENERATED_CONSTANTS.find((each) => each.value === Number(value));
  if (generated) return generated;
  return { register: PC, bits: MODE_BITS.increment, word: plainWord(scope.expression(text), byte ? 8 : 16) };
}

function indexed(offset: string, register: number, role: Role, scope: Scope): Field {
  const bits = MODE_BITS.indexed;
  if (register === PC) return { register, bits, word: relativeWord(offset, scope) };
  const word = plainWord(scope.expression(offset));
  if (register !== CG || role === 'destination') return { register, bits, word };
  return {
    register,
    bits,
    word: (placement, address) => {
      placement.warn('The chip reads x(r3) as the constant 1, and then runs x as an instruction. Write #1.');
      return word(placement, address);
    },
  };
}

export function readOperand(text: string, role: Exclude<Role, 'label'>, context: OperandContext): Field {
  const { mnemonic, scope } = context;
  const refuse = (advice = '') => {
    const what = role === 'source' ? 'source' : 'destination';
    return new SourceError(
      `The ${what} of ${mnemonic} must be ${VALID[role]}, but this is ${quote(text)}.${advice}`,
      text,
    );
  };
  const rest = text.slice(1).trim();
  if (text === '') throw refuse();
  if (text[0] === '#') {
    if (role !== 'source') throw refuse();
    return immediate(rest, context);
  }
  if (text[0] === '&') return indexed(rest, SR, role, scope);
  if (text[0] === '@') {
    const steps = rest.endsWith('+');
    const register = requireRegister(steps ? rest.slice(0, -1).trim() : rest, scope);
    if (role !== 'destination') return { register, bits: steps ? MODE_BITS.increment : MODE_BITS.indirect };
    if (steps) throw refuse(` Write 0(r${register}), and then add to r${register}.`);
    return indexed('0', register, role, scope);
  }
  const register = registerIn(text, scope);
  if (register !== undefined) return { register, bits: MODE_BITS.register };
  const [, offset, base] = INDEXED.exec(text) ?? [];
  if (base) return indexed(offset, requireRegister(base, scope), role, scope);
  if (text[0] === '(' && registerNamed(rest.slice(0, -1).trim()) !== undefined)
    throw refuse(` Write 0${text}.`);
  const advice = `A bare number is an offset from PC. Write &${text} for that address, or #${text} for that value.`;
  const word = relativeWord(text, scope, advice);
  const goesThere = mnemonic === 'call' || mnemonic === 'br';
  return {
    register: PC,
    bits: MODE_BITS.indexed,
    word(placement, address) {
      if (goesThere) {
        placement.warn(
          `This goes to the address stored at ${text}. Write #${text} to go to it, or &${text} if that is meant.`,
        );
      }
      return word(placement, address);
    },
  };
}

/** Gives a jump's ten bits. clang skips a leading `$`, and other assemblers read a lone one as `.`. */
export function readJump(
  text: string,
  { mnemonic, scope }: OperandContext,
): (placement: Placement) => number {
  if (/^[#&@]/.test(text) || registerIn(text, scope) !== undefined) {
    throw new SourceError(
      `${mnemonic} needs a label, but this is ${quote(text)}. br takes any source.`,
      text,
    );
  }
  const expression = scope.expression(text === '$' ? '.' : text.replace(/^\$/, ''));
  return (placement) => {
    const { value, isAddress } = placement.resolve(expression);
    const bytes = isAddress ? value - BigInt(placement.address + 2) : 2n * value;
    if (bytes % 2n !== 0n)
      throw new SourceError(`${mnemonic} needs an even address, but this one is odd.`, text);
    const words = bytes / 2n;
    if (words < -JUMP_REACH || words >= JUMP_REACH) {
      throw new SourceError(
        `${mnemonic} reaches −${JUMP_REACH} to ${JUMP_REACH - 1n} words, but this is ${words} away. "br #label" reaches anywhere.`,
        text,
      );
    }
    if (!isAddress) {
      const meant = `.${bytes < -2n ? '' : '+'}${bytes + 2n}`;
      placement.warn(
        `As in clang, a number counts words from the next instruction, so this jumps to ${meant}. Use a label.`,
      );
    }
    return Number(BigInt.asUintN(10, words));
  };
}

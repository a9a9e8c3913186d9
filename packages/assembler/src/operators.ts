import { SourceError } from './source-error.ts';

/** What sets one assembler's expressions apart from another's. Numbers have 64 bits in all of them. */
export interface Grammar {
  /** The binary operators. A higher number binds tighter. */
  precedence: ReadonlyMap<string, number>;
  /** What a comparison that holds gives. */
  truth: bigint;
  /** Whether `>>` keeps the sign. */
  signedShift: boolean;
}

/** From groups of operators, the loosest first. */
export function precedenceOf(...groups: string[]): Map<string, number> {
  return new Map(groups.flatMap((group, level) => group.split(' ').map((operator) => [operator, level + 1])));
}

export const GNU_GRAMMAR: Grammar = {
  precedence: precedenceOf('||', '&&', '== != <> < <= > >=', '+ -', '| & ^ !', '* / % << >>'),
  truth: -1n,
  signedShift: false,
};

export const C_GRAMMAR: Grammar = {
  precedence: precedenceOf('?', '||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >>', '+ -', '* / %'),
  truth: 1n,
  signedShift: true,
};

export function wrap(value: bigint): bigint {
  return BigInt.asIntN(64, value);
}

function divisor(value: bigint): bigint {
  if (value === 0n) throw new SourceError('This divides by zero.');
  return value;
}

function shiftCount(value: bigint): bigint {
  if (value < 0n || value > 63n)
    throw new SourceError(`A shift count must be 0 to 63, but this is ${value}.`);
  return value;
}

export const COMPARISONS: ReadonlyMap<string, (left: bigint, right: bigint) => boolean> = new Map([
  ['==', (left: bigint, right: bigint) => left === right],
  ['!=', (left, right) => left !== right],
  ['<>', (left, right) => left !== right],
  ['<', (left, right) => left < right],
  ['<=', (left, right) => left <= right],
  ['>', (left, right) => left > right],
  ['>=', (left, right) => left >= right],
]);

export function applyUnary(operator: string, value: bigint): bigint {
  if (operator === '-') return wrap(-value);
  return operator === '~' ? ~value : BigInt(value === 0n);
}

export function applyBinary(operator: string, left: bigint, right: bigint, grammar: Grammar): bigint {
  switch (operator) {
    case '+':
      return wrap(left + right);
    case '-':
      return wrap(left - right);
    case '&':
      return left & right;
    case '|':
      return left | right;
    case '^':
      return left ^ right;
    case '!':
      return left | ~right;
    case '*':
      return wrap(left * right);
    case '/':
      return wrap(left / divisor(right));
    case '%':
      return left % divisor(right);
    case '<<':
      return wrap(left << shiftCount(right));
    case '>>':
      return wrap((grammar.signedShift ? left : BigInt.asUintN(64, left)) >> shiftCount(right));
    case '&&':
      return BigInt(left !== 0n && right !== 0n);
    case '||':
      return BigInt(left !== 0n || right !== 0n);
    default:
      return COMPARISONS.get(operator)?.(left, right) ? grammar.truth : 0n;
  }
}

/** What expressions come to, and arithmetic on addresses that are not yet known. */
import { applyBinary, applyUnary, COMPARISONS, type Grammar, wrap } from './operators.ts';
import type { Section } from './section.ts';
import type { Site } from './source.ts';
import { quote, SourceError } from './source-error.ts';

export interface Address {
  kind: 'address';
  section: Section;
  offset: bigint;
  /** The label that it was reckoned from. */
  label?: SymbolSlot;
}

export interface RegisterValue {
  kind: 'register';
  number: bigint;
}

export type Value = bigint | Address | RegisterValue;

/** One meaning of a name. Each `.set` makes a new slot, so that earlier uses keep the value that they saw. */
export interface SymbolSlot {
  kind: 'symbol';
  name: string;
  /** Undefined while it has only been used. */
  value?: Expression;
  site?: Site;
  redefinable?: boolean;
  /** Whether a label went into its value, which may still be a number. */
  fromLabel?: boolean;
  /** Why it has no value. */
  failure?: SourceError;
  evaluating?: boolean;
}

/** A formula with its names looked up, worked out as far as is possible so far. */
export type Expression =
  | Value
  | SymbolSlot
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression };

const MOST_DEPTH = 2000;

export function isValue(expression: Expression): expression is Value {
  return typeof expression === 'bigint' || expression.kind === 'address' || expression.kind === 'register';
}

function misuse(operator: string, value: Address | RegisterValue): SourceError {
  if (value.kind === 'register') return new SourceError(`"${operator}" cannot be used on a register.`);
  const what = value.label ? `the address ${quote(value.label.name)}` : 'an address';
  return new SourceError(
    `"${operator}" cannot be used on ${what}. An address allows only adding or subtracting a number, ` +
      'or subtracting a label of the same section.',
  );
}

function moved(value: Address | RegisterValue, by: bigint): Value {
  return value.kind === 'address'
    ? { ...value, offset: wrap(value.offset + by) }
    : { ...value, number: wrap(value.number + by) };
}

export function unary(operator: string, value: Value): Value {
  if (typeof value !== 'bigint') throw misuse(operator, value);
  return applyUnary(operator, value);
}

export function binary(operator: string, left: Value, right: Value, grammar: Grammar): Value {
  if (typeof left === 'bigint') {
    if (typeof right === 'bigint') return applyBinary(operator, left, right, grammar);
    if (operator === '+') return moved(right, left);
    throw misuse(operator, right);
  }
  if (typeof right === 'bigint') {
    if (operator === '+' || operator === '-') return moved(left, operator === '+' ? right : -right);
  } else if (operator === '-' || COMPARISONS.has(operator)) {
    if (left.kind === 'address' && right.kind === 'address' && left.section === right.section) {
      return applyBinary(operator, left.offset, right.offset, grammar);
    }
    if (left.kind === 'register' && right.kind === 'register') {
      return applyBinary(operator, left.number, right.number, grammar);
    }
  }
  throw misuse(operator, left);
}

/** Works expressions out in full. `missing` gives the error for a name that has no value. */
export class Evaluator {
  private readonly grammar: Grammar;
  private readonly missing: (slot: SymbolSlot) => SourceError;

  constructor(grammar: Grammar, missing: (slot: SymbolSlot) => SourceError) {
    this.grammar = grammar;
    this.missing = missing;
  }

  evaluate(expression: Expression, depth = 0): Value {
    if (isValue(expression)) return expression;
    if (depth > MOST_DEPTH) throw new SourceError('This value depends on too long a chain of later symbols.');
    if (expression.kind === 'symbol') return this.valueOfSlot(expression, depth + 2);
    if (expression.kind === 'unary')
      return unary(expression.operator, this.evaluate(expression.operand, depth + 1));
    const left = this.evaluate(expression.left, depth + 1);
    const { right } = expression;
    if (expression.operator === '?' && !isValue(right) && right.kind === 'binary')
      return this.evaluate(left ? right.left : right.right, depth + 1);
    return binary(expression.operator, left, this.evaluate(right, depth + 1), this.grammar);
  }

  private valueOfSlot(slot: SymbolSlot, depth: number): Value {
    if (slot.failure) throw slot.failure;
    if (slot.value === undefined) throw this.missing(slot);
    if (slot.evaluating)
      throw new SourceError(`${quote(slot.name)} is defined in terms of itself.`, slot.name);
    slot.evaluating = true;
    try {
      slot.value = this.evaluate(slot.value, depth);
      return slot.value;
    } finally {
      slot.evaluating = false;
    }
  }
}

import { cyclesOf, decodeStatement, type Mode } from '@roundscope/msp430-runner';

/** The mode whose bits each constant borrows. */
const BORROWED_MODES: Record<number, Mode> = {
  1: 'indexed',
  2: 'indirect',
  4: 'indirect',
  8: 'increment',
  [-1]: 'increment',
};

/** The cycles that mspdebug 0.22 adds to the instruction at an address: it times a generated constant as a memory operand. */
export function overcharge(flash: Uint8Array, address: number): number {
  const statement = decodeStatement(flash, address);
  const source = statement?.operands.at(0);
  if (!statement || source?.mode !== 'constant' || source.value === 0) return 0;
  const operands = statement.operands.with(0, { ...source, mode: BORROWED_MODES[source.value] });
  return cyclesOf({ ...statement, operands }) - cyclesOf(statement);
}

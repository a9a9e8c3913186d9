/** The addressing modes, and how their bits read. */
import { CG, PC, SR } from './devices.ts';
import type { Mode } from './instructions.ts';

export interface Operand {
  mode: Mode;
  /** The register in its encoding: PC for symbolic and immediate, SR for absolute, SR or CG for a constant. */
  register: number;
  /** Its extension word, unsigned, or a generated constant, or else 0. */
  value: number;
}

/** The constant generator: the register and the two mode bits that stand for each value. */
export const GENERATED_CONSTANTS: readonly { value: number; register: number; bits: number }[] = [
  { value: 0, register: CG, bits: 0 },
  { value: 1, register: CG, bits: 1 },
  { value: 2, register: CG, bits: 2 },
  { value: -1, register: CG, bits: 3 },
  { value: 4, register: SR, bits: 2 },
  { value: 8, register: SR, bits: 3 },
];

export function hasExtensionWord({ mode }: Operand): boolean {
  return mode === 'indexed' || mode === 'symbolic' || mode === 'absolute' || mode === 'immediate';
}

export function inMemory({ mode }: Operand): boolean {
  return mode !== 'register' && mode !== 'immediate' && mode !== 'constant';
}

export function isRegister(operand: Operand | undefined, register: number): boolean {
  return operand?.mode === 'register' && operand.register === register;
}

/** `word` is the one that follows, whether or not the operand takes it. */
export function decodeDestination(register: number, bits: number, word: number): Operand {
  if (bits === 0) return { mode: 'register', register, value: 0 };
  if (register === PC) return { mode: 'symbolic', register, value: word };
  return { mode: register === SR ? 'absolute' : 'indexed', register, value: word };
}

export function decodeSource(register: number, bits: number, word: number): Operand {
  const generated = GENERATED_CONSTANTS.find((each) => each.register === register && each.bits === bits);
  if (generated) return { mode: 'constant', register, value: generated.value };
  if (bits < 2) return decodeDestination(register, bits, word);
  if (bits === 3 && register === PC) return { mode: 'immediate', register, value: word };
  return { mode: bits === 2 ? 'indirect' : 'increment', register, value: 0 };
}

/** Turns a row of the instruction table and its operand values into bits, and back. */
import { type InstructionForm, instructionForms } from './instructions.ts';
import { operandKinds } from './operands.ts';

/** A row of the table with a value for each of its operands. */
export interface Statement {
  form: InstructionForm;
  values: number[];
}

/** A pattern, worked out. Bit positions count within the first word followed by the second, if there is one. */
interface Layout {
  form: InstructionForm;
  words: number;
  /** The fixed bits of the first word, and their values. */
  mask: number;
  match: number;
  /** For each operand, where its bits lie, from its least significant up. */
  fields: number[][];
}

function layOut(form: InstructionForm): Layout {
  const bits = form.pattern.replaceAll(' ', '');
  const first = bits.slice(0, 16);
  const upward = [...bits].reverse();
  return {
    form,
    words: bits.length / 16,
    mask: Number.parseInt(first.replace(/[01]/g, '1').replace(/[^1]/g, '0'), 2),
    match: Number.parseInt(first.replace(/[^1]/g, '0'), 2),
    fields: form.operands.map((name) =>
      upward.flatMap((letter, position) => (letter === operandKinds[name].field ? [position] : [])),
    ),
  };
}

const layouts = instructionForms.map(layOut);

function layoutOf(opcode: number): Layout | undefined {
  return layouts.find(({ mask, match }) => (opcode & mask) === match);
}

/** The size in bytes of the instruction that starts with this word. The chip skips an illegal one as one word. */
export function sizeOf(opcode: number): number {
  return 2 * (layoutOf(opcode)?.words ?? 1);
}

/** The instruction's one or two words. Throws a RangeError for a value that its operand cannot take. */
export function encodeStatement({ form, values }: Statement): number[] {
  const { words, match, fields } = layouts[instructionForms.indexOf(form)];
  let bits = words === 2 ? match << 16 : match;
  form.operands.forEach((name, index) => {
    const { min, max, step } = operandKinds[name];
    const value = values[index];
    if (!(value >= min && value <= max && (value - min) % step === 0)) {
      const spacing = step === 1 ? '' : ` in steps of ${step}`;
      throw new RangeError(
        `Operand ${index + 1} of ${form.mnemonic} must be ${min} to ${max}${spacing}, got ${value}.`,
      );
    }
    const field = (value - Math.max(min, 0)) / step;
    fields[index].forEach((position, bit) => {
      bits |= ((field >> bit) & 1) << position;
    });
  });
  return words === 2 ? [bits >>> 16, bits & 0xffff] : [bits];
}

/** What the words say, or null if they are no instruction. `second` matters only to an instruction of two words. */
export function decodeStatement(opcode: number, second: number): Statement | null {
  const layout = layoutOf(opcode);
  if (!layout) return null;
  const bits = layout.words === 2 ? (opcode << 16) | second : opcode;
  const values = layout.fields.map((positions, index) => {
    const { min, max, step } = operandKinds[layout.form.operands[index]];
    const field = positions.reduce((sum, position, bit) => sum | (((bits >>> position) & 1) << bit), 0);
    const value = Math.max(min, 0) + field * step;
    // Only a two's-complement field can pass its maximum.
    return value > max ? value + 2 * min : value;
  });
  return { form: layout.form, values };
}

/** The value of the operand whose bits a pattern marks with `field`, or 0 if there is none. */
export function fieldValue({ form, values }: Statement, field: string): number {
  return values[form.operands.findIndex((name) => operandKinds[name].field === field)] ?? 0;
}

/** Whether it loads or stores half of the very pointer that it steps, as `ld r26, X+` does. */
export function hasUndefinedResult({ form, values }: Statement): boolean {
  const kinds = form.operands.map((name) => operandKinds[name]);
  const register = values[kinds.findIndex(({ type }) => type === 'register')];
  return kinds.some(({ pointer }) => pointer && pointer.change !== 0 && pointer.cell === (register & ~1));
}

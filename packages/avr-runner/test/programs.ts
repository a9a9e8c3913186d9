/** Builds small test programs straight from the instruction table. */
import { Fault, type Image, type Machine, type Segment, type Target } from '@roundscope/machine';
import {
  aliases,
  avrTargets,
  encodeStatement,
  expandAlias,
  instructionForms,
  type OperandName,
  operandKinds,
  type Statement,
} from '../src/index.ts';

export const [atmega128, atmega328p, attiny45] = avrTargets;

function fits(name: OperandName, text: string): boolean {
  return operandKinds[name].pointer ? name === text.replace(/\d+$/, 'q') : !/[XYZ]/.test(text);
}

function parse(line: string): Statement {
  const [mnemonic, ...texts] = line.trim().split(/[ ,]+/);
  const values = texts.map((text) => Number(text.replace(/^r|-?[XYZ]\+?/, '')));
  const alias = aliases.find((candidate) => candidate.mnemonic === mnemonic);
  const form = instructionForms.find((candidate) =>
    alias
      ? candidate.mnemonic === alias.of
      : candidate.mnemonic === mnemonic &&
        candidate.operands.length === texts.length &&
        candidate.operands.every((name, index) => fits(name, texts[index])),
  );
  if (!form) throw new Error(`No row of the table matches "${line}".`);
  return { form, values: alias ? expandAlias(alias, values) : values };
}

export function wordBytes(words: readonly number[]): Uint8Array {
  return new Uint8Array(Uint16Array.from(words).buffer);
}

/** Statements are separated by `;`. A relative operand is in bytes from the next instruction, and a bare number is a word. */
export function assemble(source: string): Uint8Array {
  return wordBytes(
    source
      .split(';')
      .flatMap((line) => (/^\s*\d/.test(line) ? [Number(line)] : encodeStatement(parse(line)))),
  );
}

export function imageOf(...flash: Segment[]): Image {
  return { flash, data: [], statics: { start: 0, end: 0 }, symbols: [], pieces: [] };
}

export function load(source: string, target: Target = atmega128, rest: Partial<Image> = {}): Machine {
  return target.createMachine({ ...imageOf({ address: 0, bytes: assemble(source) }), ...rest });
}

export function faultOf(run: () => unknown): Pick<Fault, 'kind' | 'address' | 'message'> {
  try {
    run();
  } catch (error) {
    if (error instanceof Fault) return { kind: error.kind, address: error.address, message: error.message };
    throw error;
  }
  throw new Error('Expected a fault, but the code ran.');
}

import { Fault, type Machine, SeededRandom, type Segment, type Step } from '@roundscope/machine';
import { decodeStatement, type InstructionForm, instructionForms, type Statement } from '../src/index.ts';
import { bytesOf, machineWith, START, wordsOf } from './programs.ts';

/** The RAM in which every pointer lands, small enough to compare whole. */
export const WINDOW = { start: 0x1100, end: 0x1140 };

const EDGES = [0, 1, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xffff, 0x9999, 0x99];
/** What r4 to r15 hold unless an operand names them. */
const BYSTANDERS = Array.from({ length: 12 }, (_, i) => 0x1357 * (i + 1));
const OPERAND_BITS = { double: 0xfff, single: 0x7f, jump: 0x3ff, none: 0 };

/** One instruction, and a state from which it runs without a fault. */
export interface RandomStep {
  words: number[];
  statement: Statement;
  registers: number[];
  ram: Segment;
}

export function machineFor({ words, registers, ram }: Omit<RandomStep, 'statement'>): Machine {
  const machine = machineWith(words);
  wordsOf(machine).set(registers.slice(1), 1);
  machine.cells.set(ram.bytes, ram.address);
  return machine;
}

function draw(random: SeededRandom, form: InstructionForm): RandomStep | null {
  const decimal = () => Number.parseInt(String(random.below(10_000)), 16);
  const binary = () => (random.below(3) === 0 ? EDGES[random.below(EDGES.length)] : random.below(0x1_0000));
  const value = form.mnemonic === 'dadd' ? decimal : binary;
  // Half of the modes exist only on r0 to r3, so each register field often loses its top two bits.
  const lowered = (random.below(2) * 0xc00) | (random.below(2) * 0xc);
  const words = [form.opcode | (random.word() & ~lowered & OPERAND_BITS[form.format]), value(), value()];
  const statement = decodeStatement(bytesOf(words), 0);
  if (!statement) return null;

  const pointer = () => WINDOW.start + 16 + (random.below(32) & (statement.byte ? ~0 : ~1));
  const registers = [START, pointer() & ~1, random.word() & 0x107, 0, ...BYSTANDERS];
  for (const { register } of statement.operands) if (register > 3) registers[register] = value();
  for (const { mode, register } of statement.operands) {
    if ((mode === 'indirect' || mode === 'increment') && register > 3) registers[register] = pointer();
  }
  let extension = 1;
  for (const { mode, register } of statement.operands) {
    if (mode === 'symbolic') words[extension] = pointer() - START - 2 * extension;
    else if (mode === 'absolute') words[extension] = pointer();
    else if (mode === 'indexed') words[extension] = pointer() - registers[register];
    else if (mode !== 'immediate') continue;
    words[extension++] &= 0xffff;
  }
  const bytes = bytesOf(Array.from({ length: (WINDOW.end - WINDOW.start) / 2 }, value));
  return { words, statement, registers, ram: { address: WINDOW.start, bytes } };
}

/** Runs a step, and returns null if it faults. */
export function tryStep(machine: Machine): Step | null {
  let seen: Step | null = null;
  try {
    machine.step({
      step: (step) => {
        seen = step;
      },
    });
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
  return seen;
}

/** So many steps for each row of the table. A double, with its many pairs of modes, has four times that. */
export function randomSteps(seed: number, perForm: number): RandomStep[] {
  const random = new SeededRandom(seed);
  return instructionForms.flatMap((form) => {
    const steps: RandomStep[] = [];
    const wanted = form.format === 'double' ? 4 * perForm : perForm;
    for (let tries = 0; steps.length < wanted; tries++) {
      if (tries > 10 * wanted) throw new Error(`Nearly every ${form.mnemonic} faults.`);
      const step = draw(random, form);
      if (step && tryStep(machineFor(step))) steps.push(step);
    }
    return steps;
  });
}

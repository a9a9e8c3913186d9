/**
 * Runs the instructions of masked LEA's conversions on words of four narrow bytes, with every secret and every mask.
 * Nothing in them depends on a byte's width but the size of the table, which the code's own instructions build here too.
 */
import { Harness, knownInput } from '@roundscope/analysis';
import { formatInstruction } from '@roundscope/machine';
import { describe, expect, it } from 'vitest';
import { findVariant, loadProgram } from '../src/index.ts';

const [SUM, SUM_MASK, OTHER, OTHER_MASK, GAMMA, INDEX] = [0, 4, 8, 12, 16, 26];
/** The cells after the registers. ENTRY stands for the one that X points at. */
const [KEY, ENTRY, RANDOM, TABLE] = [32, 33, 34, 37];
const [MOV, EOR, ADD, ADC, SUB, SBC, CP, LSR, ROR, LD, ST] = Array(11).keys();
const OPERATIONS = {
  mov: MOV,
  eor: EOR,
  clr: EOR,
  add: ADD,
  lsl: ADD,
  adc: ADC,
  rol: ADC,
  sub: SUB,
  sbc: SBC,
  cp: CP,
  lsr: LSR,
  ror: ROR,
  ld: LD,
  st: ST,
};

type Line = { text: string; operation: number; to: number; from: number };

function parse(texts: string[]): Line[] {
  let random = RANDOM;
  const cell = (name: string) =>
    name === 'Z+' ? random++ : ({ Z: KEY, X: ENTRY, 'X+': ENTRY }[name] ?? Number(name.slice(1)));
  return texts.flatMap((text) => {
    const [mnemonic, ...operands] = text.split(/[ ,]+/);
    const [to, from = to] = operands.map(cell);
    if (mnemonic === 'movw') return [0, 1].map((i) => ({ text, operation: MOV, to: to + i, from: from + i }));
    if (!(mnemonic in OPERATIONS)) throw new Error(`${text} has no meaning on narrow bytes.`);
    return { text, operation: OPERATIONS[mnemonic], to, from };
  });
}

const program = await loadProgram(findVariant('lea-128/atmega328p/masked'));

/** The first subroutine that a block calls, and what runs from the load of GAMMA up to that call. */
function record(operation: 'encrypt' | 'decrypt') {
  const run: string[] = [];
  const step = ({ instruction }) => run.push(formatInstruction(instruction));
  new Harness(program).run(operation, knownInput(program.cipher), { observer: { step } });
  const call = run.findIndex((text) => text.startsWith('rcall'));
  return {
    preparation: run.slice(run.indexOf(`ld r${GAMMA}, Z+`), call),
    lines: parse(run.slice(call + 1, run.indexOf('ret', call))),
  };
}

/** For each line it counts the results, the bits that flip in the register and on the bus, and the flag. */
class NarrowChip {
  readonly bits: number;
  readonly cells: Uint8Array;
  counts = new Uint32Array(0);

  constructor(bits: number) {
    this.bits = bits;
    this.cells = new Uint8Array(TABLE + (1 << bits));
  }

  /** How many counts a line has. */
  get stride(): number {
    return (3 << this.bits) + 1;
  }

  setWord(first: number, word: number): void {
    for (let i = 0; i < 4; i++) this.cells[first + i] = (word >> (i * this.bits)) & ((1 << this.bits) - 1);
  }

  word(first: number): number {
    let word = 0;
    for (let i = 0; i < 4; i++) word |= this.cells[first + i] << (i * this.bits);
    return word;
  }

  run(lines: Line[]): void {
    const { bits, cells, counts, stride } = this;
    const size = 1 << bits;
    let flag = 0;
    let bus = 0;
    for (let index = 0, at = 0; index < lines.length; index++, at += stride) {
      const { operation, to, from } = lines[index];
      if (operation === ST) {
        cells[TABLE + cells[INDEX]++] = cells[from];
        continue;
      }
      const a = cells[to];
      const b = cells[from === ENTRY ? TABLE + cells[INDEX] : from];
      let result = b;
      if (operation === EOR) result = a ^ b;
      else if (operation === LD) {
        counts[at + 2 * size + (bus ^ b)]++;
        bus = b;
      } else if (operation === LSR || operation === ROR) {
        result = (a | (operation === ROR ? flag << bits : 0)) >> 1;
        flag = a & 1;
      } else if (operation !== MOV) {
        const amount = operation === ADC || operation === SBC ? b + flag : b;
        const whole = operation === ADD || operation === ADC ? a + amount : a - amount;
        flag = (whole >> bits) & 1;
        result = operation === CP ? a : whole & (size - 1);
      }
      cells[to] = result;
      counts[at + result]++;
      counts[at + size + (a ^ result)]++;
      counts[at + 3 * size] += flag;
    }
  }
}

const [addition, subtraction] = [record('encrypt'), record('decrypt')];

/** The registers and the table, for each value of the three random bytes. */
function preparedStates({ preparation }: typeof addition, bits: number): Uint8Array[] {
  const stores = preparation.flatMap((text, index) => (text.startsWith('st ') ? index : []));
  const lines = parse(preparation.slice(0, stores[(1 << bits) - 1] + 1));
  return Array.from({ length: 1 << (3 * bits) }, (_, random) => {
    const chip = new NarrowChip(bits);
    for (const i of [0, 1, 2]) chip.cells[RANDOM + i] = (random >> (i * bits)) % (1 << bits);
    chip.run(lines);
    chip.cells[INDEX] = 0;
    return chip.cells;
  });
}

interface Trial {
  bits: number;
  /** How many words the secret has, and so its mask. */
  words: number;
  /** The prepared states, for every value of the random bytes that the lines read. */
  states: Uint8Array[];
  load(chip: NarrowChip, secret: number, mask: number): void;
  isRight(chip: NarrowChip, secret: number): boolean;
}

/** Counts the wrong answers, and names the lines whose counts over all masks depend on the secret. */
function examine(lines: Line[], { bits, words, states, load, isRight }: Trial) {
  const chip = new NarrowChip(bits);
  const values = 1 << (4 * bits * words);
  const leaking = new Set<string>();
  let first: Uint32Array;
  let wrong = 0;
  for (let secret = 0; secret < values; secret++) {
    chip.counts = new Uint32Array(lines.length * chip.stride);
    for (const state of states)
      for (let mask = 0; mask < values; mask++) {
        chip.cells.set(state);
        load(chip, secret, mask);
        chip.run(lines);
        if (!isRight(chip, secret)) wrong++;
      }
    first ??= chip.counts;
    chip.counts.forEach((count, at) => {
      if (count !== first[at]) leaking.add(lines[Math.floor(at / chip.stride)].text);
    });
  }
  return { wrong, leaking: [...leaking] };
}

const SOUND = { wrong: 0, leaking: [] };

/** Two conversions of equal length, eight lines that combine shares and masks, and the way back. */
function stagesOf(lines: Line[]) {
  const middle = lines.findIndex(({ to, from }) => to === SUM && from === OTHER);
  return {
    sum: lines.slice(0, middle / 2),
    other: lines.slice(middle / 2, middle),
    back: lines.slice(middle + 8),
  };
}

describe('on bytes of two bits', () => {
  const stages = stagesOf(addition.lines);
  const states = preparedStates(addition, 2);

  it.each([
    ['sum', SUM, SUM_MASK],
    ['other', OTHER, OTHER_MASK],
  ] as const)('converts %s to an arithmetic mask soundly', (name, share, maskAt) => {
    const outcome = examine(stages[name], {
      bits: 2,
      words: 1,
      states: states.slice(0, 4),
      load(chip, secret, mask) {
        chip.setWord(share, secret ^ mask);
        chip.setWord(maskAt, mask);
      },
      isRight: (chip, secret) => (chip.word(share) + chip.word(maskAt)) % 256 === secret,
    });
    expect(outcome).toEqual(SOUND);
  });

  const wayBack: Trial = {
    bits: 2,
    words: 1,
    states: states.filter((cells) => cells[GAMMA] === 0),
    load(chip, secret, mask) {
      chip.setWord(SUM, secret - mask);
      chip.setWord(SUM_MASK, mask);
    },
    isRight: (chip, secret) => (chip.word(SUM) ^ chip.word(SUM_MASK)) === secret,
  };

  it('converts back to a Boolean mask soundly', () => {
    expect(examine(stages.back, wayBack)).toEqual(SOUND);
  });

  it('would show the carries if the word were never complemented', () => {
    const unflipped = wayBack.states.filter((cells) => cells[RANDOM + 2] < 2);
    const { wrong, leaking } = examine(stages.back, { ...wayBack, states: unflipped });
    expect(wrong).toBe(0);
    expect(leaking).toContain('ld r0, X');
  });

  it('subtracts with the same conversions and table', () => {
    expect(stagesOf(subtraction.lines)).toEqual(stages);
    expect(preparedStates(subtraction, 2)).toEqual(states);
  });
});

it.each([
  ['adds', addition, 1],
  ['subtracts', subtraction, -1],
] as const)('%s soundly from end to end, on bytes of one bit', (_, recorded, sign) => {
  const outcome = examine(recorded.lines, {
    bits: 1,
    words: 2,
    states: preparedStates(recorded, 1),
    load(chip, secrets, masks) {
      chip.setWord(SUM, secrets ^ masks);
      chip.setWord(SUM_MASK, masks);
      chip.setWord(OTHER, (secrets ^ masks) >> 4);
      chip.setWord(OTHER_MASK, masks >> 4);
    },
    isRight: (chip, secrets) =>
      (chip.word(SUM) ^ chip.word(SUM_MASK)) === ((secrets + sign * (secrets >> 4)) & 15),
  });
  expect(outcome).toEqual(SOUND);
});

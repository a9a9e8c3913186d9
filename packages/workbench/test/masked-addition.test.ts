/**
 * Runs the instructions of masked LEA's addition on narrow bytes, with every secret and every mask. They work bit by
 * bit or shift left, so a bit of a real byte is made just as one of these is.
 */
import { Harness, knownInput } from '@roundscope/analysis';
import { formatInstruction } from '@roundscope/machine';
import { expect, it } from 'vitest';
import { findVariant, loadProgram } from '../src/index.ts';

const BITS = 3;
const SIZE = 1 << BITS;
const [SUM, SUM_MASK, OTHER, OTHER_MASK, GAMMA, SHIFTED_GAMMA, CARRY] = [0, 4, 8, 12, 16, 18, 25];
const FLAG = 32;

type Line = [mnemonic: string, to: number, from: number];

/** The first addition that an encryption runs, cut at each load of a key byte. */
async function bytesOfAddition(): Promise<Line[][]> {
  const program = await loadProgram(findVariant('lea-128/atmega328p/masked'));
  const run: string[] = [];
  const step = ({ instruction }) => run.push(formatInstruction(instruction));
  new Harness(program).run('encrypt', knownInput(program.cipher), { observer: { step } });
  const bytes: Line[][] = [];
  const call = run.findIndex((text) => text.startsWith('rcall'));
  for (const text of run.slice(call, run.indexOf('ret', call))) {
    const [mnemonic, to, from = to] = text.split(/[ ,]+/);
    if (mnemonic === 'ld') bytes.push([]);
    bytes.at(-1)?.push([mnemonic, Number(to.slice(1)), Number(from.slice(1))]);
  }
  return bytes;
}

function resultOf([mnemonic, to, from]: Line, registers: Uint8Array): number {
  const [a, b] = [registers[to], registers[from]];
  // The key byte only turns one secret x into another.
  if (mnemonic === 'ld' || mnemonic === 'clr') return 0;
  if (mnemonic === 'mov') return b;
  if (mnemonic === 'eor') return a ^ b;
  if (mnemonic === 'and') return a & b;
  const shifts = ['lsl', 'add', 'rol', 'adc'].indexOf(mnemonic);
  if (shifts < 0 || to !== from)
    throw new Error(`${mnemonic} is not bitwise, so narrow bytes prove nothing.`);
  const shifted = 2 * a + (shifts < 2 ? 0 : registers[FLAG]);
  registers[FLAG] = shifted >> BITS;
  return shifted % SIZE;
}

/** How often each line gives each result, and how often it leaves the flag set, over all masks; and whether every sum was right. */
function tally(lines: Line[], i: number, x: number, y: number, carry: number) {
  const counts = new Uint32Array(lines.length * (SIZE + 1));
  const registers = new Uint8Array(FLAG + 1);
  let right = true;
  for (let masks = 0; masks < 2 * SIZE ** 3; masks++) {
    const [xMask, yMask, gamma, carryMask] = [0, 1, 2, 3].map((part) => (masks >> (part * BITS)) % SIZE);
    registers.fill(0);
    registers[OTHER + i] = x ^ xMask;
    registers[OTHER_MASK + i] = xMask;
    registers[SUM + i] = y ^ yMask;
    registers[SUM_MASK + i] = yMask;
    registers[GAMMA + (i & 1)] = gamma;
    registers[SHIFTED_GAMMA + (i & 1)] = (2 * gamma + carryMask) % SIZE;
    registers[CARRY] = carry ^ carryMask;
    for (let index = 0; index < lines.length; index++) {
      const result = resultOf(lines[index], registers);
      registers[lines[index][1]] = result;
      counts[index * (SIZE + 1) + result]++;
      counts[index * (SIZE + 1) + SIZE] += registers[FLAG];
    }
    const carryOut = i < 3 ? registers[CARRY] ^ (gamma >> (BITS - 1)) : (x + y + carry) >> BITS;
    right &&= (registers[SUM + i] ^ registers[SUM_MASK + i]) + SIZE * carryOut === x + y + carry;
  }
  return { right, counts: counts.join() };
}

it.each([0, 1, 2, 3])('adds byte %i with every result distributed alike for all secrets', async (i) => {
  const lines = (await bytesOfAddition())[i];
  expect(lines.length).toBeGreaterThan(50);
  const { counts } = tally(lines, i, 0, 0, 0);
  for (let x = 0; x < SIZE; x++)
    for (let y = 0; y < SIZE; y++)
      for (const carry of [0, 1]) expect(tally(lines, i, x, y, carry)).toEqual({ right: true, counts });
});

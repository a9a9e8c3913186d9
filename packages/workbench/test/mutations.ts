/** Seeded single-instruction mistakes in firmware, each with where it was made. */
import type { Program } from '@roundscope/analysis';
import { chainOf, type Origin, type Site, type SourceFile } from '@roundscope/assembler';
import { formatInstruction, programFlash, SeededRandom } from '@roundscope/machine';

/** One instruction of the original. */
export interface Spot {
  address: number;
  routine: string;
  /** Its line in the text that is mutated. */
  file: string;
  line: number;
  /** The statement of the round macro, or else of the routine, that it comes from. */
  step: string;
  /** The first round that runs it; null outside the rounds. */
  round: number | null;
}

export interface Subject {
  files: SourceFile[];
  spots: Spot[];
}

/** How to get an instruction set's lines wrong. */
export interface Slips {
  lookAlikes: string[][];
  operand(text: string, random: SeededRandom): string;
}

export interface Mutant {
  files: SourceFile[];
  /** The instructions that the changed lines made. */
  spots: Spot[];
  description: string;
}

function spotsOf(origins: readonly Origin[], { entries }: Program): Spot[] {
  let rounds: (Site | undefined)[] = [];
  let routine = '';
  return origins
    .filter(({ kind }) => kind === 'instruction')
    .map(({ address, site }) => {
      const entry = Object.entries(entries).find(([, start]) => start === address);
      if (entry) [routine, rounds] = [entry[0], []];
      const chain = chainOf(site);
      const inRound = chain.find(({ macro }) => macro?.endsWith('_round') && !macro.startsWith('point_at'));
      if (inRound && rounds.at(-1) !== inRound.caller) rounds.push(inRound.caller);
      const { file, line } = inRound ?? chain[chain.length - 1];
      return {
        address,
        routine,
        file: site.file,
        line: site.line,
        step: `${file}:${line}`,
        round: inRound ? rounds.length : null,
      };
    });
}

/** The source as it is, where a line in a macro stands for all its expansions. */
export function asWritten(files: SourceFile[], origins: readonly Origin[], program: Program): Subject {
  return { files, spots: spotsOf(origins, program) };
}

/** The same code with no macros, where a mistake can be in one round alone. */
export function expanded(origins: readonly Origin[], program: Program): Subject {
  const { target, image } = program;
  const flash = programFlash(target.device, image);
  const spots = spotsOf(origins, program);
  const lines = spots.flatMap(({ address }) => {
    const instruction = target.instructionSet.decode(flash, address);
    if (!instruction) throw new Error(`There is no instruction at ${address}.`);
    const operands = instruction.target === undefined ? instruction.operands : [`at${instruction.target}`];
    const symbol = image.symbols.find(
      (each) =>
        each.global && each.space === 'flash' && each.address === address && each.name.startsWith('lea'),
    );
    const label = `at${address}:${symbol ? ` ${symbol.name}: .global ${symbol.name}` : ''}`;
    return [label, formatInstruction({ ...instruction, operands })];
  });
  const table = `.byte ${flash.subarray(0, spots[0].address).join(', ')}`;
  return {
    files: [{ name: 'lea.S', text: ['.section .progmem.data, "a"', table, '.text', ...lines].join('\n') }],
    spots: spots.map((spot, index) => ({ ...spot, file: 'lea.S', line: 5 + 2 * index })),
  };
}

export const AVR: Slips = {
  lookAlikes: [
    ['add', 'adc', 'sub', 'sbc', 'eor', 'or', 'and', 'mov'],
    ['lsl', 'lsr', 'rol', 'ror', 'asr', 'swap', 'inc', 'dec', 'clr', 'push', 'pop'],
    ['ldi', 'subi', 'sbci', 'cpi', 'ori'],
    ['breq', 'brne', 'brcs', 'rjmp'],
    ['movw', 'mov'],
  ],
  operand(text, random) {
    if (/^(r\\?\w+|BYTE.*|TEMP|ZERO|COUNT)$/.test(text)) return `r${random.below(26)}`;
    return /\+$|^-[XYZ]$/.test(text) ? text.replace(/[+-]/, '') : `${text} + 1`;
  },
};

export const MSP430: Slips = {
  lookAlikes: [
    ['add', 'addc', 'sub', 'subc', 'xor', 'bis', 'and', 'mov'],
    ['add.b', 'sub.b', 'xor.b', 'bis.b', 'and.b', 'mov.b'],
    ['rla', 'rlc', 'rra', 'rrc', 'swpb', 'adc', 'sbc', 'incd', 'push', 'pop'],
    ['jne', 'jeq', 'jc', 'jmp'],
  ],
  operand(text, random) {
    if (text.startsWith('@')) return text.endsWith('+') ? text.slice(0, -1) : `${text}+`;
    if (text.startsWith('#')) return `${text}+2`;
    return text.endsWith(')') ? `2+${text}` : `r${4 + random.below(12)}`;
  },
};

function mutateLine(text: string, kind: string, slips: Slips, random: SeededRandom): string {
  const [mnemonic, rest = ''] = text
    .replace(/\/\*.*/, '')
    .trim()
    .split(/\s+(.*)/);
  if (kind === 'opcode') {
    const family = slips.lookAlikes.find((each) => each.includes(mnemonic)) ?? [mnemonic];
    return `${family[random.below(family.length)]} ${rest}`;
  }
  const operands = rest.split(/,(?![^(]*\))/);
  const index = random.below(operands.length);
  operands[index] = slips.operand(operands[index].trim(), random);
  return `${mnemonic} ${operands.join(', ')}`;
}

/** An endless supply, of which some will not assemble and some are harmless. */
export function* mutantsOf({ files, spots }: Subject, slips: Slips, seed: number): Generator<Mutant> {
  const random = new SeededRandom(seed);
  const places = [...new Map(spots.map((spot) => [`${spot.file}:${spot.line}`, spot])).values()];
  const seen = new Set<string>();
  for (;;) {
    const index = random.below(places.length);
    const { file, line } = places[index];
    const kind = ['delete', 'opcode', 'operand', 'swap'][random.below(4)];
    const lines = files.find(({ name }) => name === file)?.text.split('\n') ?? [];
    const before = lines[line - 1];
    const changed = [line];
    if (kind === 'swap') {
      const next = places[index + 1];
      if (next?.file !== file || next.line < line || next.line > line + 2) continue;
      [lines[line - 1], lines[next.line - 1]] = [lines[next.line - 1], before];
      changed.push(next.line);
    } else lines[line - 1] = kind === 'delete' ? '' : mutateLine(before, kind, slips, random);

    const description = `${file}:${line} ${kind}: ${before.trim()} → ${lines[line - 1].trim()}`;
    if (seen.has(description)) continue;
    seen.add(description);
    yield {
      files: files.map((each) => (each.name === file ? { name: file, text: lines.join('\n') } : each)),
      spots: spots.filter((spot) => spot.file === file && changed.includes(spot.line)),
      description,
    };
  }
}

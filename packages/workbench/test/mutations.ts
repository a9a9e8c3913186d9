/** Seeded single-instruction mistakes in LEA-128, each with where it was made. */
import type { Program } from '@roundscope/analysis';
import { chainOf, type Origin, type Site, type SourceFile } from '@roundscope/assembler';
import { formatInstruction, programFlash, SeededRandom } from '@roundscope/machine';

/** One instruction of the original. */
export interface Spot {
  address: number;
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

export interface Mutant {
  files: SourceFile[];
  /** The instructions that the changed lines made. */
  spots: Spot[];
  description: string;
}

function spotsOf(origins: readonly Origin[], { entries }: Program): Spot[] {
  let rounds: (Site | undefined)[] = [];
  return origins
    .filter(({ kind }) => kind === 'instruction')
    .map(({ address, site }) => {
      if (Object.values(entries).includes(address)) rounds = [];
      const chain = chainOf(site);
      const inRound = chain.find(({ macro }) => macro?.endsWith('_round'));
      if (inRound && rounds.at(-1) !== inRound.caller) rounds.push(inRound.caller);
      const { file, line } = inRound ?? chain[chain.length - 1];
      return {
        address,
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

const LOOK_ALIKES = [
  ['add', 'adc', 'sub', 'sbc', 'eor', 'or', 'and', 'mov'],
  ['lsl', 'lsr', 'rol', 'ror', 'asr', 'swap', 'inc', 'dec', 'clr', 'push', 'pop'],
  ['ldi', 'subi', 'sbci', 'cpi', 'ori'],
  ['breq', 'brne', 'brcs', 'rjmp'],
  ['movw', 'mov'],
];

function mutateLine(text: string, kind: string, random: SeededRandom): string {
  const [mnemonic, rest = ''] = text
    .replace(/\/\*.*/, '')
    .trim()
    .split(/\s+(.*)/);
  if (kind === 'opcode') {
    const family = LOOK_ALIKES.find((each) => each.includes(mnemonic)) ?? [mnemonic];
    return `${family[random.below(family.length)]} ${rest}`;
  }
  const operands = rest.split(/,(?![^(]*\))/);
  const index = random.below(operands.length);
  const operand = operands[index].trim();
  if (/^(r\\?\w+|BYTE.*|TEMP|ZERO|COUNT)$/.test(operand)) operands[index] = `r${random.below(26)}`;
  else operands[index] = /\+$|^-[XYZ]$/.test(operand) ? operand.replace(/[+-]/, '') : `${operand} + 1`;
  return `${mnemonic} ${operands.join(', ')}`;
}

/** An endless supply, of which some will not assemble and some are harmless. */
export function* mutantsOf({ files, spots }: Subject, seed: number): Generator<Mutant> {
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
    } else lines[line - 1] = kind === 'delete' ? '' : mutateLine(before, kind, random);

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

/** Reads the list that says how a routine is called, such as `out,in,keys` or `block@state,key@0x70`. */
import { isDirection, ROUTINE_NAME, type Role, type Routine, type Signature } from '@roundscope/analysis';
import { type Assembly, quote } from '@roundscope/assembler';
import type { Cipher } from '@roundscope/cipher-core';
import { type Device, formatAddress, InputError, type Range } from '@roundscope/machine';
import { nearest, spelledAs } from './nearest.ts';

export interface ArgumentContext {
  cipher: Cipher;
  device: Device;
  assembly: Assembly;
}

export interface ParsedArguments {
  signature: Signature;
  /** Whether the list says `key` where it could have said `keys`. */
  takesKey: boolean;
  scratch: Range[];
}

const BLOCK_WORDS = new Map<string, Role>([
  ['block', 'in'],
  ['in', 'in'],
  ['out', 'out'],
  ['keys', 'keys'],
  ['key', 'keys'],
  ['random', 'random'],
]);
const SCHEDULE_WORDS = new Map<string, Role>([
  ['key', 'in'],
  ['in', 'in'],
  ['keys', 'keys'],
  ['out', 'keys'],
]);

export function parseNumber(text: string): number | undefined {
  return /^(0x[\da-f]+|0|[1-9]\d*)$/i.test(text) ? Number(text) : undefined;
}

export function defaultArguments(routine: Routine, randomBytes: number): string {
  if (!isDirection(routine)) return 'key,keys';
  return randomBytes > 0 ? 'block,keys,random' : 'block,keys';
}

function addressOfName(typed: string, { image, definitions, syntax }: Assembly): number {
  const name = syntax.name === 'atmel' ? spelledAs(typed, definitions) : typed;
  const labels = image?.symbols.filter(({ space }) => space === 'ram') ?? [];
  const matches = labels.filter((label) => label.name === name);
  if (matches.length > 1)
    throw new InputError(`Several variables are named ${name}. Give an address instead.`);
  const constant = definitions.find((each) => each.name === name && each.kind !== 'label');
  const address = matches[0]?.address ?? parseNumber(constant?.detail.trim() ?? '');
  if (address !== undefined) return address;
  const [closest] = nearest(
    name,
    labels.map((label) => label.name),
  );
  throw new InputError(
    `There is no variable ${quote(name)} in RAM.${closest ? ` The nearest is ${closest}.` : ''}`,
  );
}

/** A name or an address, with anything added to it. */
function parsePlace(text: string, { device, assembly }: ArgumentContext): number {
  const terms = text
    .split('+')
    .map((term) => parseNumber(term.trim()) ?? addressOfName(term.trim(), assembly));
  // GNU tools show the data addresses of a chip with two address spaces with an offset above the 16 bits.
  const address = terms.reduce((sum, term) => sum + term) % 0x80_0000;
  const { sram, name } = device;
  if (address >= sram.start && address < sram.end) return address;
  throw new InputError(
    `${text} is outside the ${name}'s SRAM, which is ${formatAddress(sram.start)} to ${formatAddress(sram.end - 1)}.`,
  );
}

function parseScratch(place: string, context: ArgumentContext): Range {
  const [at, size = ''] = place.split(':');
  const bytes = parseNumber(size.trim());
  if (!bytes) throw new InputError('Scratch memory takes a place and a size, as in scratch@0x80:16.');
  const start = parsePlace(at, context);
  return { start, end: start + bytes };
}

function constantOf(word: string, { rounds, name }: Cipher): number | undefined {
  if (word === 'rounds' && rounds === 0)
    throw new InputError(
      `The number of rounds of ${name} is not known. Put the number in place of "rounds".`,
    );
  const value = word === 'rounds' ? rounds : parseNumber(word);
  if (value !== undefined && value > 0xffff)
    throw new InputError(`An argument is 16 bits, and ${word} needs more.`);
  return value;
}

/** Throws an InputError that says what is wrong with the list. */
export function parseArguments(routine: Routine, list: string, context: ArgumentContext): ParsedArguments {
  const words = isDirection(routine) ? BLOCK_WORDS : SCHEDULE_WORDS;
  const refuse = (problem: string) => new InputError(`The ${ROUTINE_NAME[routine]}'s arguments ${problem}.`);
  const passed: (Role | number)[] = [];
  const fixed: Signature['fixed'] = {};
  const scratch: Range[] = [];
  const used: string[] = [];

  for (const item of list
    .trim()
    .replace(/^\((.*)\)$/, '$1')
    .split(',')) {
    const [, written, place] = /^([^@]*)(?:@(.*))?$/s.exec(item) ?? [];
    const word = written.trim().toLowerCase();
    const role = words.get(word);
    const constant = place === undefined ? constantOf(word, context.cipher) : undefined;
    if (constant !== undefined) passed.push(constant);
    else if (word === 'scratch') scratch.push(parseScratch(place ?? '', context));
    else if (!role) {
      const choices = [...words.keys(), 'rounds'].join(', ');
      throw refuse(
        `have ${quote(item.trim())}. Expected ${choices} or a number, and a buffer may be fixed, as in key@name`,
      );
    } else if (
      used.some((other) => words.get(other) === role) &&
      !(word === 'block' && place === undefined && fixed.in === undefined)
    ) {
      throw refuse(`name one buffer twice, the second time as ${word}`);
    } else if (place === undefined) passed.push(role);
    else fixed[role] = parsePlace(place, context);
    used.push(word);
  }

  if (!used.some((word) => words.get(word) === 'in'))
    throw refuse(isDirection(routine) ? 'need block, or in and out' : 'need key');
  const { argumentCells, name } = context.device.abi;
  if (passed.length > argumentCells.length)
    throw refuse(`are ${passed.length}, and at most ${argumentCells.length} can be passed under ${name}`);
  if (fixed.out !== undefined && fixed.out === fixed.in) delete fixed.out;
  return {
    signature: { arguments: passed, fixed },
    takesKey: isDirection(routine) && used.includes('key'),
    scratch,
  };
}

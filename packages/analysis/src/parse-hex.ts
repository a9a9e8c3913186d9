import { InputError } from '@roundscope/machine';
import { fromHex, sameBytes } from './hex.ts';

export interface HexField {
  /** As a message names it: "key". */
  name: string;
  bytes: number;
}

export interface ParsedHex {
  /** In the order written. */
  bytes: Uint8Array;
  /** The other reading of `0x` words wider than a byte: as a little-endian chip stores them. */
  littleEndian: Uint8Array | null;
}

interface Group {
  digits: string;
  /** A number, which may leave out its leading zeros, rather than a run of bytes. */
  number: boolean;
}

const SEPARATORS = /[\s,:;_'"`()[\]{}\u200b\ufeff-]+/;
const COMMENTS = /\/\*[\s\S]*?\*\/|\/\/.*/g;

/** The part between the braces of a C array, and the width of its type where it names one. */
function unwrap(text: string): { body: string; isArray: boolean; wordBytes: number } {
  const bare = text.replace(COMMENTS, ' ');
  const open = bare.indexOf('{');
  if (open < 0) return { body: bare.slice(bare.indexOf('=') + 1), isArray: false, wordBytes: 1 };
  const bits = /(?:int|\bu)(16|32|64)/.exec(bare.slice(0, open))?.[1] ?? 8;
  return { body: bare.slice(open), isArray: bare.includes(','), wordBytes: Number(bits) / 8 };
}

function readGroups(body: string, isArray: boolean, name: string): Group[] {
  const tokens = body
    .replace(/\\x|(?<=[0-9a-f]{2})0x/gi, ' 0x')
    .split(SEPARATORS)
    .filter(Boolean);
  // C reads a number without 0x as decimal. With a letter or a leading zero anywhere, it is a list of hex bytes.
  const decimal = isArray && tokens.every((token) => /^(0x.*|0|[1-9]\d*)$/i.test(token));
  return tokens.map((token) => {
    const number = /^0x([0-9a-f]+)u?l{0,2}$/i.exec(token);
    if (number) return { digits: number[1], number: true };
    if (/^0x$/i.test(token)) throw new InputError(`The ${name} has a "0x" with no digits after it.`);
    const stranger = /[^0-9a-f]/iu.exec(token.replace(/^0x/i, ''));
    if (stranger)
      throw new InputError(`The ${name} has "${stranger[0]}", which is not a hex digit (0–9, a–f).`);
    return decimal ? { digits: BigInt(token).toString(16), number: true } : { digits: token, number: false };
  });
}

const countBytes = (count: number): string => `${count} ${count === 1 ? 'byte' : 'bytes'}`;

/** Reads hex as people paste it. Throws an InputError that names what is wrong. */
export function parseHex(text: string, { name, bytes: wanted }: HexField): ParsedHex {
  const { body, isArray, wordBytes } = unwrap(text);
  const groups = readGroups(body, isArray, name);

  // Numbers in a list are all as wide as the widest. A lone one has nothing to show how many zeros it left out.
  const widest = groups.reduce((most, { digits, number }) => Math.max(most, number ? digits.length : 0), 0);
  const inList = groups.length > 1 && groups.every(({ number }) => number);
  const width = inList ? Math.max(2 * wordBytes, widest + (widest % 2)) : 2;
  const runs = groups.map(({ digits, number }) => (number ? digits.padStart(width, '0') : digits));

  const digits = runs.join('');
  if (digits.length !== 2 * wanted) {
    const came = digits.length % 2 === 0 ? countBytes(digits.length / 2) : `${digits.length} hex digits`;
    const needs = digits.length % 2 === 0 ? wanted : `${2 * wanted} (${countBytes(wanted)})`;
    throw new InputError(`The ${name} has ${came}; ${needs} are wanted.`);
  }
  const split = runs.find((run) => run.length % 2 === 1);
  if (split)
    throw new InputError(`The ${name}'s group "${split}" has an odd number of digits; a byte takes two.`);

  const bytes = fromHex(digits);
  const littleEndian = Uint8Array.from(
    runs.flatMap((run, index) => [...(groups[index].number ? fromHex(run).reverse() : fromHex(run))]),
  );
  return { bytes, littleEndian: sameBytes(bytes, littleEndian) ? null : littleEndian };
}

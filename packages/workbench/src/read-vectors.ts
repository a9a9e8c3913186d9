/** Reads known answers from our JSON or from NIST's response files, and refuses any that are not plain blocks. */
import { quote, type SourceFile } from '@roundscope/assembler';
import type { Vector } from '@roundscope/cipher-core';
import { InputError } from '@roundscope/machine';

/** Its texts may be several blocks long. `source` is its place in the file. */
export interface ListedVector extends Vector {
  cipher?: string;
}

type Fields = Map<string, unknown>;

const MODE_FIELDS = ['iv', 'nonce', 'counter', 'ctr', 'tweak'];
const RSP_NAMES: Readonly<Record<string, string>> = { keys: 'key', pt: 'plaintext', ct: 'ciphertext' };
const RSP_FIELDS = ['count', 'key', 'key1', 'key2', 'key3', 'plaintext', 'ciphertext', ...MODE_FIELDS];

/** So that no vector is passed over for how its cipher's name was typed. */
const plainName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^\s+|[\s.]+$/g, '');

function hexField(fields: Fields, name: string, place: string): string {
  const value = fields.get(name);
  if (value === undefined) throw new InputError(`${place} has no ${name}.`);
  const digits = typeof value === 'string' ? value.trim().replace(/^0x(?=\w+$)|\s/gi, '') : '';
  if (/^([\da-f]{2})+$/i.test(digits)) return digits.toLowerCase();
  throw new InputError(
    `${place} has the ${name} ${quote(String(value))}. Expected a string of hex digits, two for each byte.`,
  );
}

function vectorOf(fields: Fields, place: string): ListedVector {
  const mode = MODE_FIELDS.find((name) => fields.has(name));
  if (mode)
    throw new InputError(
      `${place} has the field ${mode}, so it is for a mode. Use vectors for single blocks (ECB).`,
    );
  const keys = fields.has('key1') ? ['key1', 'key2', 'key3'] : ['key'];
  const key = keys.map((name) => hexField(fields, name, place)).join('');
  const [plaintext, ciphertext] = ['plaintext', 'ciphertext'].map((name) => hexField(fields, name, place));
  if (plaintext.length !== ciphertext.length) {
    throw new InputError(
      `${place} has a plaintext of ${plaintext.length / 2} bytes and a ciphertext of ${ciphertext.length / 2}.`,
    );
  }
  const cipher = fields.get('cipher');
  return {
    key,
    plaintext,
    ciphertext,
    source: place,
    ...(typeof cipher === 'string' && { cipher: plainName(cipher) }),
  };
}

function readJson({ name, text }: SourceFile): ListedVector[] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${name} is not valid JSON: ${(error as SyntaxError).message}.`);
  }
  const list = Array.isArray(parsed) ? parsed : (parsed as { vectors?: unknown }).vectors;
  if (!Array.isArray(list))
    throw new InputError(`${name} has no "vectors": expected a list of {"key", "plaintext", "ciphertext"}.`);
  return list.map((entry, index) => {
    const fields = Object.entries(entry ?? {}).map(([field, value]) => [field.toLowerCase(), value] as const);
    return vectorOf(new Map(fields), `Vector ${index + 1} of ${name}`);
  });
}

function readRsp({ name, text }: SourceFile): ListedVector[] {
  const records: { fields: Fields; line: number }[] = [];
  let open: Fields | undefined;
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const place = `Line ${index + 1} of ${name}`;
    if (/^\s*#.*\b(MCT|Monte ?Carlo)\b/i.test(written)) {
      throw new InputError(
        `${place} says that these are Monte Carlo tests, which chain many encryptions. Use known-answer tests.`,
      );
    }
    const line = written.replace(/#.*/, '').trim();
    if (line === '') continue;
    // Both sections give a key, a plaintext and its ciphertext, so either checks both directions.
    if (/^\[\s*(EN|DE)CRYPT\s*\]$/i.test(line)) {
      open = undefined;
      continue;
    }
    const [, label = '', value] = /^(\w+)\s*=(.*)$/.exec(line) ?? [];
    const field = RSP_NAMES[label.toLowerCase()] ?? label.toLowerCase();
    if (!RSP_FIELDS.includes(field)) {
      throw new InputError(
        `${place} is ${quote(line)}. Expected [ENCRYPT], [DECRYPT], or COUNT, KEY, PLAINTEXT or CIPHERTEXT = hex.`,
      );
    }
    if (!open || field === 'count' || open.has(field)) {
      open = new Map();
      records.push({ fields: open, line: index + 1 });
    }
    open.set(field, value.trim());
  }
  return records.map(({ fields, line }) => vectorOf(fields, `The vector at line ${line} of ${name}`));
}

/** Throws an InputError that names the place, rather than pass over anything. */
export function readVectors({ name, text }: SourceFile): ListedVector[] {
  const file = { name, text: text.replace(/^\ufeff/, '') };
  const vectors = /^\s*(\{|\[\s*[{\]])/.test(file.text) ? readJson(file) : readRsp(file);
  if (vectors.length === 0) throw new InputError(`${name} holds no vectors.`);
  return vectors;
}

export function ciphersNamed(vectors: readonly ListedVector[]): string[] {
  return [...new Set(vectors.flatMap(({ cipher }) => cipher ?? []))];
}

export interface VectorChoice {
  cipher?: string;
  blockBytes?: number;
  keyBytes?: number;
}

/** One cipher's vectors, cut into single blocks. Throws an InputError if the choice leaves none, or a mixture. */
export function chooseVectors(
  name: string,
  listed: readonly ListedVector[],
  choice: VectorChoice,
): ListedVector[] {
  const named = ciphersNamed(listed);
  const only = named.length === 1 ? named[0] : undefined;
  const cipher = choice.cipher === undefined ? only : plainName(choice.cipher);
  if (named.length > 0 && !named.includes(cipher ?? '')) {
    const lacks = cipher === undefined ? '' : `, and none for "${cipher}"`;
    throw new InputError(`${name} has vectors for ${named.join(', ')}${lacks}. Choose with --cipher.`);
  }
  const ours = listed.filter((vector) => (vector.cipher ?? cipher) === cipher);
  const sizes = [...new Set(ours.map(({ key }) => key.length / 2))];
  const { keyBytes = sizes.length === 1 ? sizes[0] : 0 } = choice;
  if (!sizes.includes(keyBytes)) {
    const advice = keyBytes ? `, not ${keyBytes}.` : '. Choose with --key-bytes.';
    throw new InputError(`${name} has keys of ${sizes.join(' and ')} bytes${advice}`);
  }
  const chosen = ours.filter(({ key }) => key.length === 2 * keyBytes);
  const {
    blockBytes = chosen.reduce((least, { plaintext }) => Math.min(least, plaintext.length / 2), Infinity),
  } = choice;
  const digits = 2 * blockBytes;
  return chosen.flatMap((vector) => {
    const { plaintext, ciphertext, source } = vector;
    if (plaintext.length % digits !== 0)
      throw new InputError(
        `${source} has ${plaintext.length / 2} bytes of text, and a block is ${blockBytes}.`,
      );
    return Array.from({ length: plaintext.length / digits }, (_, block) => {
      const cut = (text: string) => text.slice(block * digits, (block + 1) * digits);
      return { ...vector, plaintext: cut(plaintext), ciphertext: cut(ciphertext) };
    });
  });
}

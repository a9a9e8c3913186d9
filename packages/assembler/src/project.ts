import { sourceTooLarge } from './decode-source.ts';
import { LIMITS } from './limits.ts';
import type { Location, SourceFile } from './source.ts';
import { FatalError, quote } from './source-error.ts';

const UNIT_NAME = /\.(s|sx|asm)$/i;
const QUOTED_INCLUDE = /^[ \t\ufeff]*(?:#[ \t]*|\.)include[ \t]*"([^"\r\n]+)"/gim;

/** The names that a file includes in quotes, whatever conditions stand around them. */
export function includedNames({ text }: SourceFile): string[] {
  return Array.from(text.matchAll(QUOTED_INCLUDE), (match) => match[1]);
}

function normalPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

function isWordCharacter(character: string | undefined): boolean {
  return character !== undefined && /[\w\\]/.test(character);
}

/** The files being assembled together. */
export class Project {
  private readonly lines = new Map<string, string[]>();
  private readonly found = new Map<string, SourceFile | undefined>();
  readonly files: readonly SourceFile[];
  private readonly anyCase: boolean;

  /** `anyCase` finds includes as Windows does, where Atmel source is written. */
  constructor(files: readonly SourceFile[], anyCase = false) {
    this.anyCase = anyCase;
    this.files = files;
  }

  /** The files to assemble and link, in order: those with an assembly extension that no other file includes. */
  units(): SourceFile[] {
    this.requireLimits();
    const included = new Set(
      this.files.flatMap((file) =>
        includedNames(file)
          .map((name) => this.find(name, file.name))
          .filter((other) => other !== file),
      ),
    );
    const units = this.files.filter((file) => UNIT_NAME.test(file.name) && !included.has(file));
    if (units.length > 0) return units;
    throw new FatalError(
      'There is nothing to assemble: it takes a .S, .s or .asm file that no other file includes.',
    );
  }

  /** Beside the including file; failing that, the one file of that name, since a browser drops folders. */
  find(name: string, from: string): SourceFile | undefined {
    const beside = /^[\\/]/.test(name) ? name : from.slice(0, from.length - baseName(from).length) + name;
    if (!this.found.has(beside)) {
      const fold = (text: string) => (this.anyCase ? text.toLowerCase() : text);
      const [path, base] = [normalPath(beside), fold(baseName(name))];
      const exact =
        this.files.find((file) => normalPath(file.name) === path) ??
        this.files.find((file) => fold(normalPath(file.name)) === fold(path));
      const alike = this.files.filter((file) => fold(baseName(file.name)) === base);
      this.found.set(beside, exact ?? (alike.length === 1 ? alike[0] : undefined));
    }
    return this.found.get(beside);
  }

  names(): string[] {
    return this.files.map(({ name }) => baseName(name));
  }

  /** The part of a location that spells `text`, if the source has it there. */
  narrow<Place extends Location>(place: Place, text: string): Place | undefined {
    if (text === '') return undefined;
    const written = this.lineAt(place).slice(place.column - 1, place.column - 1 + place.length);
    // A number that came from a macro's argument may well stand elsewhere in the line by chance.
    if (/^\d/.test(text) && written.includes('\\')) return undefined;
    for (let at = written.indexOf(text); at >= 0; at = written.indexOf(text, at + 1)) {
      if (isWordCharacter(written[at - 1]) || isWordCharacter(written[at + text.length])) continue;
      return { ...place, column: place.column + at, length: text.length };
    }
    return undefined;
  }

  private lineAt({ file, line }: Location): string {
    let lines = this.lines.get(file);
    if (!lines) {
      lines = this.files.find(({ name }) => name === file)?.text.split(/\r\n?|\n/) ?? [];
      this.lines.set(file, lines);
    }
    return lines[line - 1] ?? '';
  }

  private requireLimits(): void {
    const { files } = this;
    if (files.length > LIMITS.files) {
      throw new FatalError(`The project has ${files.length} files, and the limit is ${LIMITS.files}.`);
    }
    const encoder = new TextEncoder();
    if (files.reduce((sum, { text }) => sum + encoder.encode(text).length, 0) > LIMITS.sourceBytes) {
      throw new FatalError(sourceTooLarge('The project').message);
    }
    const twice = files.find(({ name }, i) => files.findIndex((other) => other.name === name) < i);
    if (twice) throw new FatalError(`Two files are named ${quote(twice.name)}. Rename one.`);
  }
}

/** Tells GNU, Atmel and IAR source apart, by what only one of them would write. */
import type { Diagnostic, SyntaxChoice } from './assembly.ts';
import { withoutLineComments } from './atmel/statements.ts';
import { includedNames, Project } from './project.ts';
import type { Location, SourceFile } from './source.ts';
import { quote } from './source-error.ts';

interface Sign extends Location {
  text: string;
}

/** A pattern for how a statement starts. As in every pattern here, the first group is the sign. */
function statement(pattern: string): RegExp {
  return new RegExp(`^\\s*(?:\\w+:\\s*)?(${pattern})`, 'di');
}

const ATMEL = statement(
  String.raw`\.(?:def|undef|d[bwdq]|[cde]seg|device|endmacro|elif|exit|listmac|message)\b|\.(?:equ|set)\s+\w+\s*=|[.#]include\s*["<](?:m|tn)\d+\w{0,4}def\.inc[">]`,
);
const GNU = statement(
  String.raw`\.(?:globa?l|section|text|data|bss|type|size|rept|irpc?|word|long|ascii|asciz|l?comm|space|skip|fill|b?align|p2align|extern|func|weak|equiv)\b|\.(?:equ|set)\s+[\w.]+\s*,|\.macro\s+\w+[\s,]+\w+|#\s*include\s*<avr/|\d+:`,
);
/** These count only where no directive decides. */
const ATMEL_HINT =
  /(\b(?:low|high|byte[1-4]|lwrd|hwrd|exp2|log2)(?=\s*\()|(?<=[,(=] ?)\$[\da-f]+\b|@\d|\bpc(?=\s*[-+]))/di;
const GNU_HINT = /(\b(?:lo8|hi8|pm|gs)(?=\s*\()|\.byte\b|(?<=\s)\.[-+]\d|(?<=\s)\$(?=\s)|^\s*[\w.]+\s*=)/di;
const IAR =
  /^\s*(?:\w+:\s*|\w+\s+)?\b((?:RSEG|ASEGN?|PUBLIC|PUBWEAK|EXTERN|D[CS](?:8|16|24|32)|MODULE|ENDMOD|NAME|END|EQU)\b)(?!\s*[:,=])/di;
/** Words that could as well be a slip in other source. */
const COMMON_WORD = /^(name|end|equ|extern)$/i;

/** The files that would be assembled, with what they include. Others may be left over from another program. */
function filesInUse(files: readonly SourceFile[]): SourceFile[] {
  const project = new Project(files, true);
  const used = new Set(project.units());
  for (const file of used) {
    for (const name of includedNames(file)) used.add(project.find(name, file.name) ?? file);
  }
  return [...used];
}

/** The code of a project, without its comments. Throws a SourceError if the project cannot be assembled at all. */
export class Evidence {
  private readonly files: { name: string; lines: string[] }[];
  /** What the source defines for itself is a sign of nothing. */
  private readonly own = new Set<string>();

  constructor(files: readonly SourceFile[]) {
    this.files = filesInUse(files).map(({ name, text }) => {
      const code = withoutLineComments(text).replace(/"[^"\r\n]*"|\/\*[\s\S]*?(?:\*\/|$)/g, (found) =>
        found[0] === '"' ? found : found.replace(/[^\r\n]/g, ' '),
      );
      for (const [, word] of code.matchAll(/(?:#[ \t]*define|\.macro)[ \t]+(\w+)/gi))
        this.own.add(word.toLowerCase());
      // A sign comes early in its line, and no pattern then has far to backtrack.
      return { name, lines: code.split(/\r\n?|\n/).map((line) => line.slice(0, 200)) };
    });
  }

  /** `isValidGnu` is asked only where nothing but a file's name speaks for Atmel. */
  choose(isValidGnu: () => boolean): SyntaxChoice {
    const first = (syntax: SyntaxChoice['name'], { file, line, text }: Sign): SyntaxChoice => ({
      name: syntax,
      reason: `${file}:${line} has ${quote(text.trim().replace(/\s+/g, ' ').replaceAll('"', ''))}`,
    });
    for (const patterns of [
      [GNU, ATMEL],
      [GNU_HINT, ATMEL_HINT],
    ]) {
      const [gnu, atmel] = patterns.map((pattern) => this.signs(pattern));
      if (atmel.length > gnu.length) return first('atmel', atmel[0]);
      if (gnu.length > 0) return first('gnu', gnu[0]);
    }
    const [{ name }] = this.files;
    if (/\.asm$/i.test(name) && !isValidGnu()) return { name: 'atmel', reason: `${name} ends in .asm` };
    return { name: 'gnu', reason: 'nothing in the source is Atmel syntax' };
  }

  /** The one error to give in place of these, if they come of the source being IAR's. */
  refuseIar(errors: readonly Diagnostic[], accepted: string): Diagnostic | undefined {
    const signs = this.signs(IAR);
    const telling = signs.find(({ text }) => !COMMON_WORD.test(text));
    if (!telling && new Set(signs.map(({ text }) => text.toLowerCase())).size < 2) return undefined;
    // Portable source may keep IAR's directives behind an #ifdef.
    const met = signs.some(({ file, line }) =>
      errors.some(({ site }) => site?.file === file && site.line === line),
    );
    if (!met && this.signs(GNU).length + this.signs(ATMEL).length > 0) return undefined;
    const { text, ...site } = telling ?? signs[0];
    const message = `${text} is IAR syntax, which this assembler does not take. Rewrite the source in ${accepted} syntax.`;
    return { severity: 'error', message, site };
  }

  private signs(pattern: RegExp): Sign[] {
    const signs: Sign[] = [];
    for (const { name: file, lines } of this.files) {
      for (const [index, line] of lines.entries()) {
        const match = pattern.exec(line);
        if (!match || this.own.has(match[1].toLowerCase())) continue;
        const [, text] = match;
        signs.push({
          file,
          line: index + 1,
          column: (match.indices?.[1]?.[0] ?? 0) + 1,
          length: text.length,
          text,
        });
      }
    }
    return signs;
  }
}

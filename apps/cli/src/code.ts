import { existsSync } from 'node:fs';
import { type KeyLayout, type Program, ROUTINES, type Routine, type Verdict } from '@roundscope/analysis';
import type { Origin, SyntaxChoice, SyntaxName } from '@roundscope/assembler';
import { InputError } from '@roundscope/machine';
import {
  buildProject,
  checkProject,
  checkVariant,
  findVariant,
  loadOrigins,
  loadProgram,
  type Project,
  type Variant,
} from '@roundscope/workbench';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { formatFindings } from './findings.ts';
import type { Host } from './host.ts';
import { readSourceFiles } from './source-files.ts';
import { noteSyntax, syntaxOption } from './syntax.ts';

export interface CodeOptions {
  cipher?: string;
  device?: string;
  syntax?: SyntaxName;
  keys?: KeyLayout;
  symbol?: Project['symbols'];
  randomBytes?: number;
  cycleLimit?: number;
}

export interface Code {
  /** What to call it in output. */
  name: string;
  program: Program;
  /** Absent for a bundled variant. */
  syntax?: SyntaxChoice;
  origins(): Promise<readonly Origin[]>;
}

const KEY_LAYOUTS: readonly KeyLayout[] = ['own', 'standard', 'master'];

const flagName = (routine: Routine): string =>
  routine.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function parseSymbol(text: string, earlier: Project['symbols']): Project['symbols'] {
  const [name, symbol] = text.split('=');
  const routine = ROUTINES.find((each) => [each, flagName(each)].includes(name.replaceAll('_', '-')));
  if (routine && symbol) return { ...earlier, [routine]: symbol };
  throw new InvalidArgumentError(`Expected ROUTINE=NAME, with one of ${ROUTINES.map(flagName).join(', ')}.`);
}

export function countFrom(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const count = /^\d[\d,_]*$/.test(text) ? Number(text.replace(/[,_]/g, '')) : Number.NaN;
    if (count >= least && count <= most) return count;
    throw new InvalidArgumentError(
      `Expected a whole number from ${least} ${most < Number.MAX_SAFE_INTEGER ? `to ${most}` : 'up'}.`,
    );
  };
}

/** Gives a command its CODE argument, and the options that say what files are. */
export function takeCode(command: Command): Command {
  return command
    .argument('<code...>', 'a variant id, as `list` shows it, or assembly files with --cipher and --device')
    .option('--cipher <id>', 'the cipher that the files implement')
    .option('--device <id>', 'the device that the files are for')
    .addOption(syntaxOption())
    .addOption(
      new Option(
        '--keys <layout>',
        'what `keys` holds (default: own with a key schedule, else standard)',
      ).choices(KEY_LAYOUTS),
    )
    .option(
      '--symbol <routine=name>',
      'say which label is a routine, as in encrypt=my_enc; repeatable',
      parseSymbol,
    )
    .option('--random-bytes <n>', 'the randomness that masked code takes per block', countFrom(0))
    .option('--cycle-limit <n>', 'stop a call after this many cycles (default: 10,000,000)', countFrom(1));
}

/** The one place that decides what a command's CODE argument means. */
function identify(code: readonly string[], options: CodeOptions): Variant | Project {
  const { cipher, device, keys, symbol: symbols, randomBytes, syntax } = options;
  const describesFiles = [cipher, device, keys, symbols, randomBytes, syntax].some(
    (option) => option !== undefined,
  );
  const looksLikeFiles = code.length > 1 || existsSync(code[0]) || /\.\w+$/.test(code[0]);
  if (!looksLikeFiles) {
    const variant = findVariant(code[0]);
    if (!describesFiles) return variant;
    throw new InputError(
      `${variant.id} is a bundled variant, and takes none of the options that describe files.`,
    );
  }
  if (cipher === undefined || device === undefined) {
    throw new InputError('Files need --cipher and --device, such as --cipher lea-128 --device atmega128.');
  }
  return { files: readSourceFiles(code), cipher, device, keys, symbols, randomBytes, syntax };
}

export function unbuildable(): InputError {
  return new InputError('The code could not be built, so it was not run.');
}

/** Something to run. What the build has to say goes to stderr. */
export async function resolveCode(host: Host, code: readonly string[], options: CodeOptions): Promise<Code> {
  const subject = identify(code, options);
  if (!('files' in subject)) {
    return { name: subject.id, program: await loadProgram(subject), origins: () => loadOrigins(subject) };
  }
  const { program, assembly, findings } = await buildProject(subject);
  noteSyntax(host, assembly.syntax);
  if (findings.length > 0) host.err(`${formatFindings(findings)}\n`);
  if (!program) throw unbuildable();
  return { name: code.join(' '), program, syntax: assembly.syntax, origins: async () => assembly.origins };
}

export async function checkCode(
  code: readonly string[],
  options: CodeOptions,
): Promise<{ built: boolean; verdict: Verdict; syntax?: SyntaxChoice }> {
  const subject = identify(code, options);
  const { cycleLimit } = options;
  if (!('files' in subject)) return { built: true, verdict: await checkVariant(subject, { cycleLimit }) };
  const { build, verdict } = await checkProject(subject, { cycleLimit });
  return { built: build.program !== null, verdict, syntax: build.assembly.syntax };
}

/** The work that needs the assembler, which a worker loads only when it is first asked for some. */
import { type Input, judge, type Program, type Verdict } from '@roundscope/analysis';
import type { Definition, Origin, SourceFile, SyntaxChoice } from '@roundscope/assembler';
import { formatInstruction, InputError, programFlash } from '@roundscope/machine';
import {
  checkProject,
  exportEdit,
  exportVariant,
  findVariant,
  loadDisassembly,
  loadProgram,
  loadSources,
  projectOf,
} from '@roundscope/workbench';
import type { Code } from './jobs.ts';

export interface Checked {
  verdict: Verdict;
  definitions: Definition[];
  origins: Origin[];
  /** Absent for compiled code. */
  syntax?: SyntaxChoice;
  /** The text of each of `origins` that is an instruction. */
  instructions: (string | null)[];
}

export async function sourcesOf(id: string): Promise<SourceFile[]> {
  const variant = findVariant(id);
  return variant.language === 'c' ? [(await loadDisassembly(variant)).file] : loadSources(variant);
}

function instructionsOf({ target, image }: Program, origins: Origin[]): Checked['instructions'] {
  const flash = programFlash(target.device, image);
  return origins.map(({ kind, address }) => {
    const instruction = kind === 'instruction' ? target.instructionSet.decode(flash, address) : null;
    return instruction && formatInstruction(instruction);
  });
}

async function examine({ variant: id, files }: Code): Promise<{ program: Program | null; checked: Checked }> {
  const variant = findVariant(id);
  const original = await loadProgram(variant);
  if (variant.language === 'c') {
    const { origins } = await loadDisassembly(variant);
    const checked = { verdict: judge(original, { origins }), definitions: [], origins, instructions: [] };
    return { program: original, checked };
  }
  const { build, verdict } = await checkProject(projectOf(variant, files ?? (await loadSources(variant))), {
    original,
  });
  const { program, assembly } = build;
  const { definitions, origins, syntax } = assembly;
  return {
    program,
    checked: {
      verdict,
      definitions,
      origins,
      syntax,
      instructions: program ? instructionsOf(program, origins) : [],
    },
  };
}

let latest: { code: string; examined: Awaited<ReturnType<typeof examine>> } | undefined;

/** Several views ask about each edit, and it is assembled and judged once. */
export async function examined({ variant, files }: Code): ReturnType<typeof examine> {
  const code = JSON.stringify([variant, files]);
  if (latest?.code !== code) latest = { code, examined: await examine({ variant, files }) };
  return latest.examined;
}

export function exportCode({ variant: id, files, key, block }: Code & Partial<Input>): Promise<SourceFile[]> {
  const variant = findVariant(id);
  return files ? exportEdit(variant, files, { key, block }) : exportVariant(variant, { key, block });
}

export async function editedProgram(code: Code): Promise<Program> {
  const { program } = await examined(code);
  if (program) return program;
  throw new InputError('This draft does not build yet.');
}

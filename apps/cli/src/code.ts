import type { Program } from '@roundscope/analysis';
import { findVariant, loadProgram } from '@roundscope/workbench';

export const CODE_ARGUMENT = ['<code>', 'a variant id, as `list` shows it'] as const;

export interface Code {
  /** What to call it in output. */
  name: string;
  program: Program;
}

/** The one place that turns a command's CODE argument into something to run. */
export async function resolveCode(code: string): Promise<Code> {
  const variant = findVariant(code);
  return { name: variant.id, program: await loadProgram(variant) };
}

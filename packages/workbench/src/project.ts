import type { KeyLayout, Routine } from '@roundscope/analysis';
import type { SourceFile } from '@roundscope/assembler';

/** A user's own code for a cipher, as plain data. */
export interface Project {
  files: readonly SourceFile[];
  cipher: string;
  device: string;
  /** The default is `own` if the code has a key schedule, and otherwise `standard`. */
  keys?: KeyLayout;
  /** Names a routine's symbol. Any other routine is found by how its name ends. */
  symbols?: Partial<Record<Routine, string>>;
  randomBytes?: number;
  /** Code that has the labels of prepared tables is for counter mode whatever this says. */
  mode?: 'ctr';
}

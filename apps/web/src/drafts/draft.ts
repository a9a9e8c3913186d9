import type { SourceFile } from '@roundscope/assembler';

/** What one state of the code cost, for the chart of a draft's edits. */
export interface Attempt {
  cycles: { keySchedule: number | null; encrypt: number | null; decrypt: number | null };
  bytes: { keySchedule: number | null; encrypt: number | null; decrypt: number | null };
  correct: boolean;
}

export interface CipherContent {
  kind: 'cipher';
  /** The bundled variant that it started from, which gives its cipher and device. */
  variant: string;
  files: SourceFile[];
  attempts: Attempt[];
}

export interface SnippetContent {
  kind: 'snippet';
  device: string;
  /** The bundled snippet or planned rotation that it started from, which gives the claim that it is checked against. */
  origin: string | null;
  files: SourceFile[];
  /** Starting values by register name. */
  registers: Record<string, number>;
}

export type DraftContent = CipherContent | SnippetContent;

export interface Draft {
  id: string;
  name: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  content: DraftContent;
}

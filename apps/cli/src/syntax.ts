import { describeSyntax, SYNTAX_NAMES, type SyntaxChoice } from '@roundscope/assembler';
import { Option } from 'commander';
import type { Host } from './host.ts';

export function syntaxOption(): Option {
  return new Option('--syntax <name>', "the files' syntax (default: told from the source)").choices(
    Object.keys(SYNTAX_NAMES),
  );
}

/** For output that has no field for it. GNU is what a reader expects, and goes unsaid. */
export function noteSyntax(host: Host, syntax: SyntaxChoice): void {
  if (syntax.name !== 'gnu') host.err(`The syntax is ${describeSyntax(syntax)}.\n`);
}

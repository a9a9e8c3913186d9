import { type Finding, type Program, ROUTINE_NAME, ROUTINES, type Routine } from '@roundscope/analysis';
import type { Definition } from '@roundscope/assembler';
import { ROUTINE_SUFFIX } from '@roundscope/cipher-core';
import type { ImageSymbol } from '@roundscope/machine';
import { nearest } from './nearest.ts';
import type { Project } from './project.ts';

const ENDINGS: Readonly<Record<Routine, string>> = {
  ...ROUTINE_SUFFIX,
  decryptKeySetup: 'decrypt_key_setup',
};

/** So that `leaKeySchedule` ends as `lea_key_schedule` does. */
const plain = (name: string): string => name.toLowerCase().replaceAll('_', '');

/** Labels inside a routine often end as it does, so they count only if nothing global matches. */
function matchesFor(routine: Routine, labels: readonly ImageSymbol[], chosen?: string): ImageSymbol[] {
  const matches = labels.filter(({ name }) =>
    chosen === undefined
      ? !name.startsWith('.') && plain(name).endsWith(plain(ENDINGS[routine]))
      : name === chosen,
  );
  const global = matches.filter((match) => match.global);
  return (global.length > 0 ? global : matches).filter(
    (match, index, all) => all.findIndex(({ address }) => address === match.address) === index,
  );
}

/** Finds each routine's address among an image's symbols. */
export function findEntries(
  symbols: readonly ImageSymbol[],
  definitions: readonly Definition[],
  chosen: Project['symbols'] = {},
): { entries: Program['entries']; findings: Finding[] } {
  const labels = symbols.filter(({ space }) => space === 'flash');
  const entries: Program['entries'] = {};
  const findings: Finding[] = [];
  const report = (severity: Finding['severity'], message: string, symbol?: ImageSymbol): void => {
    const definition = definitions.find(({ name }) => name === symbol?.name);
    const site = definition && {
      file: definition.file,
      line: definition.line,
      column: definition.column,
      length: definition.length,
    };
    findings.push({ severity, kind: 'binding', message, site: site ?? null });
  };

  for (const routine of ROUTINES) {
    const name = chosen[routine];
    const matches = matchesFor(routine, labels, name);
    const [match] = matches;
    if (matches.length > 1) {
      const names = matches.map((each) => each.name).join(' or ');
      report(
        'error',
        `The ${ROUTINE_NAME[routine]} could be ${names}. Say which, or rename one.`,
        matches[1],
      );
    } else if (match) {
      entries[routine] = match.address;
      if (!match.global) {
        const advice = `C code cannot call it without ".global ${match.name}".`;
        report(
          'warning',
          `${match.name} is taken as the ${ROUTINE_NAME[routine]}, but it is not .global. ${advice}`,
          match,
        );
      }
    } else if (name !== undefined) {
      const [closest] = nearest(
        name,
        labels.map((label) => label.name),
      );
      const hint = closest ? ` The nearest is ${closest}.` : '';
      report('error', `There is no label "${name}" to be the ${ROUTINE_NAME[routine]}.${hint}`);
    }
  }
  if (findings.length === 0 && Object.keys(entries).length === 0) {
    const endings = Object.values(ROUTINE_SUFFIX).join(', ');
    report('error', `No routine was found. Give one a .global label whose name ends in one of: ${endings}.`);
  }
  return { entries, findings };
}

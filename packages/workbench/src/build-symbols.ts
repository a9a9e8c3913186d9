import {
  type Finding,
  type Program,
  ROUTINE_NAME,
  ROUTINES,
  type Routine,
  reachedPieces,
  routinesOf,
} from '@roundscope/analysis';
import type { Assembly, Definition, SyntaxName } from '@roundscope/assembler';
import { ROUTINE_SUFFIX } from '@roundscope/cipher-core';
import { formatAddress, type Image, type ImageSymbol, isProgrammed } from '@roundscope/machine';
import { nearest, spelledAs } from './nearest.ts';
import { parseNumber } from './parse-arguments.ts';
import type { Project } from './project.ts';

const ENDINGS: Readonly<Record<Routine, string>> = {
  ...ROUTINE_SUFFIX,
  decryptKeySetup: 'decrypt_key_setup',
};

const LABELS_OFFERED = 6;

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

function siteOf(definitions: readonly Definition[], name?: string): Finding['site'] {
  const definition = definitions.find((each) => each.name === name);
  if (!definition) return null;
  const { file, line, column, length } = definition;
  return { file, line, column, length };
}

function noRoutine(labels: readonly ImageSymbol[], form: SyntaxName | 'linked'): string {
  const endings = Object.values(ROUTINE_SUFFIX).join(', ');
  if (form !== 'linked')
    return `No routine was found. Give one a ${form === 'gnu' ? '.global label' : 'label'} whose name ends in one of: ${endings}. Or name its label with --entry.`;
  if (labels.length === 0)
    return "This file has no symbols, so give each routine's byte address, as in --entry encrypt=0x1a4.";
  const names = labels.filter(({ global, name }) => global && !name.startsWith('_')).map(({ name }) => name);
  const likely = nearest(ROUTINE_SUFFIX.encrypt, names).slice(0, LABELS_OFFERED).join(', ');
  return `No routine was found, since no name ends in one of: ${endings}. Name one with --entry${likely && `, such as ${likely}`}.`;
}

function addressProblem(image: Image, address: number): string | null {
  if (address % 2 !== 0) return 'that is odd. Expected a byte address, which is twice a word address';
  return isProgrammed(image, address) ? null : 'the file has no code there';
}

/** Finds each routine's address among an image's symbols. Only in GNU source must a routine be global. */
export function findEntries(
  image: Image,
  definitions: readonly Definition[],
  chosen: Project['symbols'] = {},
  form: SyntaxName | 'linked' = 'gnu',
): { entries: Program['entries']; names: Partial<Record<Routine, string>>; findings: Finding[] } {
  const names: Partial<Record<Routine, string>> = {};
  const labels = image.symbols.filter(({ space }) => space === 'flash');
  const entries: Program['entries'] = {};
  const findings: Finding[] = [];
  const report = (severity: Finding['severity'], message: string, symbol?: ImageSymbol): void => {
    findings.push({ severity, kind: 'binding', message, site: siteOf(definitions, symbol?.name) });
  };

  const chosenName = (routine: Routine): string | undefined => {
    const typed = chosen[routine]?.trim() || undefined;
    return typed && form === 'atmel' ? spelledAs(typed, labels) : typed;
  };
  const taken = ROUTINES.map(chosenName);

  for (const routine of ROUTINES) {
    const name = chosenName(routine);
    const address = parseNumber(name ?? '');
    if (address !== undefined) {
      const problem = addressProblem(image, address);
      if (problem)
        report('error', `The ${ROUTINE_NAME[routine]} cannot be at ${formatAddress(address)}: ${problem}.`);
      else [entries[routine], names[routine]] = [address, formatAddress(address)];
      continue;
    }
    // A label that was chosen for one routine is not also taken for another by its ending.
    const open = labels.filter((label) => name !== undefined || !taken.includes(label.name));
    const matches = matchesFor(routine, open, name);
    const [match] = matches;
    if (matches.length > 1) {
      const rivals = matches.map((each) => each.name).join(' or ');
      report(
        'error',
        `The ${ROUTINE_NAME[routine]} could be ${rivals}. Say which, or rename one.`,
        matches[1],
      );
    } else if (match) {
      entries[routine] = match.address;
      names[routine] = match.name;
      if (!match.global && form === 'gnu') {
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
      const hint = closest
        ? ` The nearest is ${closest}.`
        : ' The file has no symbols, so give an address, such as 0x1a4.';
      report('error', `There is no label "${name}" to be the ${ROUTINE_NAME[routine]}.${hint}`);
    }
  }
  if (findings.length === 0 && Object.keys(entries).length === 0) report('error', noRoutine(labels, form));
  return { entries, names, findings };
}

/** The global labels of code that is no routine, and that no routine calls, points to or runs on into. */
function findStrays(image: Image, { origins, definitions }: Assembly, entries: Program['entries']) {
  const reached = reachedPieces(image, Object.values(entries)).filter(({ kind }) => kind === 'flash');
  return image.symbols.flatMap(({ name, space, address, global }) => {
    if (!global || space !== 'flash') return [];
    if (reached.some((piece) => address >= piece.address && address < piece.address + piece.size)) return [];
    const code = origins.find((origin) => origin.address === address && origin.kind === 'instruction');
    return code ? { name, site: siteOf(definitions, name) ?? code.site } : [];
  });
}

/** Names what the verdict would pass over: stray global code, and routines of the original that are gone. */
export function findUnchecked(
  image: Image,
  assembly: Assembly,
  entries: Program['entries'],
  original?: Program,
): Finding[] {
  const strays = findStrays(image, assembly, entries);
  const names = strays.map(({ name }) => name);
  const gone = (original ? routinesOf(original) : []).filter((routine) => entries[routine] === undefined);
  return [
    ...gone.map((routine): Finding => {
      const lost = `The original's ${ROUTINE_NAME[routine]} is gone`;
      const [closest] = nearest(ENDINGS[routine], names);
      const stray = strays.find(({ name }) => name === closest);
      const message = stray
        ? `${lost}. If ${stray.name} is meant to be it, end its name in ${ENDINGS[routine]}.`
        : `${lost}, so it is neither checked nor measured.`;
      return { severity: stray ? 'error' : 'warning', kind: 'binding', message, site: stray?.site ?? null };
    }),
    // Atmel syntax has no .global, and its programs bring their own vectors and main.
    ...(assembly.syntax.name === 'gnu' ? strays : []).map(
      ({ name, site }): Finding => ({
        severity: 'warning',
        kind: 'binding',
        message: `${name} is .global, but it is no routine and no routine reaches it, so it is neither checked nor measured.`,
        site,
      }),
    ),
  ];
}

import {
  type Finding,
  findRoundKeyBytes,
  Harness,
  type Program,
  ROUTINE_NAME,
  routinesOf,
  scheduleFor,
  seriousFirst,
} from '@roundscope/analysis';
import type { Assembly } from '@roundscope/assembler';
import { type Cipher, type Core, findCipher, loadCore } from '@roundscope/cipher-core';
import { InputError } from '@roundscope/machine';
import { assembleFor } from './assemble.ts';
import { findEntries, findUnchecked } from './build-symbols.ts';
import { findTables } from './find-tables.ts';
import type { Project } from './project.ts';
import { findTarget } from './targets.ts';

export interface Build {
  assembly: Assembly;
  /** Null if any finding is an error. */
  program: Program | null;
  /** The assembler's diagnostics, and whatever stood in the way of finding the routines. */
  findings: Finding[];
}

const isError = ({ severity }: Finding): boolean => severity === 'error';

const cores = new Map<Cipher, Core>();

/** Settles the size of the round keys. Throws an InputError if the routines could not be called. */
function fitted(draft: Program): Program {
  for (const routine of routinesOf(draft)) {
    const setup = scheduleFor(draft, routine);
    if (setup && draft.entries[setup] === undefined) {
      throw new InputError(
        `The keys are "own", but the ${ROUTINE_NAME[routine]} has no key schedule to make them. Add one, or choose "standard" or "master".`,
      );
    }
  }
  const sizes = { own: findRoundKeyBytes, standard: () => draft.cipher.roundKeyBytes, master: () => 0 };
  const program = { ...draft, roundKeyBytes: sizes[draft.keys](draft) };
  // This refuses buffers that do not fit the device.
  new Harness(program).buffers('encrypt');
  return program;
}

/**
 * Assembles a project and finds its routines, which should include those of the `original` that it is an edit of.
 * Only an unknown cipher or device throws; the rest are findings.
 */
export async function buildProject(project: Project, original?: Program): Promise<Build> {
  const cipher = findCipher(project.cipher ?? '');
  const target = findTarget(project.device ?? '');
  const core = cores.get(cipher) ?? (await loadCore(cipher));
  cores.set(cipher, core);

  const assembly = assembleFor(target.device.id, project.files, project.syntax);
  const { image, diagnostics, definitions } = assembly;
  const findings = diagnostics.map((diagnostic): Finding => ({ ...diagnostic, kind: 'assembly' }));
  const finish = (program: Program | null): Build => ({
    assembly,
    program,
    findings: seriousFirst(findings),
  });
  const report = (severity: Finding['severity'], message: string) =>
    findings.push({ severity, kind: 'binding', message, site: null });
  if (!image) return finish(null);

  const { entries, findings: unbound } = findEntries(
    image.symbols,
    definitions,
    project.symbols,
    assembly.syntax.name,
  );
  findings.push(...unbound);
  if (unbound.some(isError)) return finish(null);
  findings.push(
    ...findUnchecked(image, assembly, entries, original?.cipher.id === cipher.id ? original : undefined),
  );
  if (findings.some(isError)) return finish(null);

  const schedules = entries.keySchedule !== undefined || entries.decryptKeySetup !== undefined;
  const { keys = schedules ? 'own' : 'standard', randomBytes = 0 } = project;
  if (keys === 'master' && schedules) {
    const { encrypt, decrypt } = entries;
    const usable = encrypt !== undefined || decrypt !== undefined;
    report(
      usable ? 'warning' : 'error',
      'The keys are "master", so the key schedule is neither called nor checked.',
    );
    if (!usable) return finish(null);
    delete entries.keySchedule;
    delete entries.decryptKeySetup;
  }
  try {
    const prepare = findTables(cipher, image);
    if (original?.prepare && !prepare) {
      const labels = original.prepare.tables.map(({ name }) => name).join(' or ');
      report(
        'warning',
        `No table is labelled ${labels}, as in the original, so none is filled before a call.`,
      );
    }
    const mode = prepare ? 'ctr' : project.mode;
    return finish(
      fitted({ cipher, core, target, image, entries, keys, randomBytes, roundKeyBytes: 0, mode, prepare }),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    report('error', error.message);
    return finish(null);
  }
}

import { type Alias, aliases } from './aliases.ts';
import { type Format, type InstructionForm, instructionForms } from './instructions.ts';

/** What an operand may be. Only a source can be `#N`, and a single that changes its operand takes no constant. */
export type Role = 'source' | 'destination' | 'inPlace' | 'label';

/** One way to write an instruction: a row of the table or an alias of one, with any suffix. */
export interface Spelling {
  mnemonic: string;
  byte: boolean;
  roles: readonly Role[];
  /** Whether an immediate may come from the constant generator, which clang never uses for `call` or `br`. */
  generates: boolean;
  form: InstructionForm;
  alias?: Alias;
}

const ROLE_NAMES: Record<Role, string> = {
  source: 'src',
  destination: 'dst',
  inPlace: 'dst',
  label: 'label',
};

function rolesOf({ format, destination }: InstructionForm, alias?: Alias): Role[] {
  if (alias?.destination === 'operand') return ['destination'];
  if (alias) return alias.source === 'operand' ? ['source'] : [];
  const byFormat: Record<Format, Role[]> = {
    double: ['source', 'destination'],
    single: [destination === 'read' ? 'source' : 'inPlace'],
    jump: ['label'],
    none: [],
  };
  return byFormat[format];
}

/** As in clang, every mnemonic takes `.w`. */
function withSuffixes(name: string, form: InstructionForm, alias?: Alias): Spelling[] {
  const suffixes = (alias ?? form).hasByteForm ? ['', '.w', '.b'] : ['', '.w'];
  const roles = rolesOf(form, alias);
  const generates = form.kind !== 'call' && alias?.kind !== 'jump';
  return suffixes.map((suffix) => ({
    mnemonic: name + suffix,
    byte: suffix === '.b',
    roles,
    generates,
    form,
    alias,
  }));
}

export function allSpellings(): Spelling[] {
  return instructionForms.flatMap((form) => [
    ...[form.mnemonic, ...(form.synonyms ?? [])].flatMap((name) => withSuffixes(name, form)),
    ...aliases
      .filter(({ of }) => of === form.mnemonic)
      .flatMap((alias) => withSuffixes(alias.mnemonic, form, alias)),
  ]);
}

/** As the family's guide writes them, such as "src, dst". */
export function describeOperands({ roles }: Spelling): string {
  return roles.map((role) => ROLE_NAMES[role]).join(', ');
}

import { type Alias, aliases } from './aliases.ts';
import { type InstructionForm, instructionForms } from './instructions.ts';
import { type OperandName, operandKinds } from './operands.ts';

/** One way to write an instruction: a row of the table, or an alias of one. */
export interface Spelling {
  mnemonic: string;
  operands: readonly OperandName[];
  form: InstructionForm;
  alias?: Alias;
}

export const spellings: readonly Spelling[] = [
  ...instructionForms.map((form) => ({ mnemonic: form.mnemonic, operands: form.operands, form })),
  ...aliases.flatMap((alias) =>
    instructionForms
      .filter(({ mnemonic }) => mnemonic === alias.of)
      .map((form) => ({ mnemonic: alias.mnemonic, operands: alias.operands, form, alias })),
  ),
];

/** As the instruction set manual writes them, such as "Rd, K". */
export function describeOperands({ operands }: Spelling): string {
  return operands
    .map((name) => {
      const { type, field } = operandKinds[name];
      if (type === 'pointer') return name;
      return type === 'register' ? `R${field}` : field;
    })
    .join(', ');
}

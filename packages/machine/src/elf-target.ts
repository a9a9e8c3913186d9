import { ELF_CHIPS } from './elf-chips.ts';
import { type ElfFile, FileType, parseElf } from './elf-file.ts';
import { InputError } from './input-error.ts';

/** By the header's e_machine, from the System V ABI. */
const OTHER_MACHINES: Readonly<Record<number, string>> = {
  3: 'x86',
  8: 'MIPS',
  40: 'ARM',
  94: 'Xtensa',
  243: 'RISC-V',
};

/** avr-libc's start-up code leaves this note, whose strings end with the name that `-mmcu` was given. */
const DEVICE_NOTE = '.note.gnu.avr.deviceinfo';

function deviceNamedIn({ sections }: ElfFile): string | undefined {
  const note = sections.find(({ name }) => name === DEVICE_NOTE)?.contents;
  return note ? /\0((?:at|avr)\w+)\0+$/.exec(new TextDecoder('latin1').decode(note))?.[1] : undefined;
}

/** The chip that a linked ELF file is for, and the device if it says. Throws an InputError for any other file. */
export function elfTarget(bytes: Uint8Array): { chip: string; device?: string } {
  const file = parseElf(bytes);
  const chips = Object.entries(ELF_CHIPS);
  const [chip] = chips.find(([, { machine }]) => machine === file.machine) ?? [];
  if (!chip) {
    const found = OTHER_MACHINES[file.machine] ?? `another processor (ELF machine ${file.machine})`;
    const known = chips.map(([, { name }]) => name).join(' and ');
    throw new InputError(`This ELF file is for ${found}, and only ${known} code can be run.`);
  }
  if (file.type === FileType.Relocatable)
    throw new InputError('This ELF file is an object file, not a linked program. Link it first.');
  return { chip, device: deviceNamedIn(file) };
}

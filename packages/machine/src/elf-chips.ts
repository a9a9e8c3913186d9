/** The little that reading an ELF or HEX file needs to know about a chip. */
export interface ElfChip {
  name: string;
  /** The header's e_machine. */
  machine: number;
  /** What the linker adds to data addresses, where flash and RAM have address spaces of their own. */
  dataOffset: number;
  /** From this address up lie memories that are not simulated, such as EEPROM and fuses. */
  ignoredFrom: number;
  /** Where execution starts, given all of flash. */
  resetAddress(flash: Uint8Array): number;
  /** Whether code can run past its end, given its 16-bit words. */
  runsOn(words: readonly number[]): boolean;
}

const avr: ElfChip = {
  name: 'AVR',
  machine: 83,
  dataOffset: 0x80_0000,
  ignoredFrom: 0x81_0000,
  resetAddress: () => 0,
  runsOn(words) {
    const [beforeLast, last] = [words.at(-2) ?? 0, words.at(-1) ?? 0];
    const jmp = (beforeLast & 0xfe0e) === 0x940c;
    const retOrIjmp = (last & 0xffef) === 0x9508 || (last & 0xffef) === 0x9409;
    const rjmp = (last & 0xf000) === 0xc000;
    // cpse; sbrc and sbrs; sbic and sbis.
    const skipped =
      (beforeLast & 0xfc00) === 0x1000 ||
      (beforeLast & 0xfc08) === 0xfc00 ||
      (beforeLast & 0xfd00) === 0x9900;
    return !jmp && (skipped || !(retOrIjmp || rjmp));
  },
};

/** The length of an instruction. r3 as an indexed source is the constant 1, and @pc+ is an immediate. */
function msp430Words(opcode: number): number {
  const twoOperands = opcode >= 0x4000;
  if (!twoOperands && opcode >= 0x2000) return 1;
  const [register, mode] = [(twoOperands ? opcode >> 8 : opcode) & 15, (opcode >> 4) & 3];
  const source = (mode === 1 && register !== 3) || (mode === 3 && register === 0);
  return 1 + Number(source) + Number(twoOperands && (opcode & 0x80) !== 0);
}

const msp430: ElfChip = {
  name: 'MSP430',
  machine: 105,
  dataOffset: 0,
  ignoredFrom: Number.POSITIVE_INFINITY,
  resetAddress: (flash) => flash[0xfffe] | (flash[0xffff] << 8),
  runsOn(words) {
    // An immediate can look like any instruction, so the last one is found from the first.
    let last = 0;
    for (let index = 0; index < words.length; index += msp430Words(last)) last = words[index];
    // ret and br are a mov to the program counter.
    const movToPc = (last & 0xf08f) === 0x4000;
    const jmpOrReti = (last & 0xfc00) === 0x3c00 || last === 0x1300;
    return !(movToPc || jmpOrReti);
  },
};

/** By the `chip` of a Device. */
export const ELF_CHIPS: Record<string, ElfChip> = { avr, msp430 };

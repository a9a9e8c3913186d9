/** The little that reading an ELF file needs to know about a chip. */
export interface ElfChip {
  name: string;
  /** The header's e_machine. */
  machine: number;
  /** What the linker adds to data addresses, where flash and RAM have address spaces of their own. */
  dataOffset: number;
  /** From this address up lie memories that are not simulated, such as EEPROM and fuses. */
  ignoredFrom: number;
  /** Whether code can run past its end, given its last two 16-bit words. */
  runsOn(beforeLast: number, last: number): boolean;
}

const avr: ElfChip = {
  name: 'AVR',
  machine: 83,
  dataOffset: 0x80_0000,
  ignoredFrom: 0x81_0000,
  runsOn(beforeLast, last) {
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

const msp430: ElfChip = {
  name: 'MSP430',
  machine: 105,
  dataOffset: 0,
  ignoredFrom: Number.POSITIVE_INFINITY,
  runsOn(beforeLast, last) {
    // ret and br are a mov to the program counter, which has a second word if its source is indexed or immediate.
    const movToPc = (word: number) => (word & 0xf0cf) === 0x4000;
    const twoWords = (word: number) => (word & 0x0030) === 0x0010 || (word & 0x0f30) === 0x0030;
    const jmpOrReti = (last & 0xfc00) === 0x3c00 || last === 0x1300;
    return !(
      jmpOrReti ||
      (movToPc(last) && !twoWords(last)) ||
      (movToPc(beforeLast) && twoWords(beforeLast))
    );
  },
};

/** By the `chip` of a Device. */
export const ELF_CHIPS: Record<string, ElfChip> = { avr, msp430 };

/** Seeded random AVR source, all of which avr-gcc should accept. */
import type { SourceFile } from '@roundscope/assembler';
import { type AvrDevice, type OperandName, operandKinds } from '@roundscope/avr-runner';
import { spellings } from '../packages/avr-runner/src/spellings.ts';
import { RandomSource } from './random-source.ts';

const C_OPERATORS = '+ - * & | ^ == != < <= > >= && ||'.split(' ');

const SHARED_HEADER = `#pragma once
#include <avr/io.h>
#define TEMP r18 /* scratch */
#define PAIR(n) r ## n
#define LOW(x) ((x) & 0xff)
#define TWICE(op, ...) op __VA_ARGS__ $ \\
  op __VA_ARGS__
#define NAME(x) #x
.macro spin count=2, reg=r20
  ldi \\reg, \\count
.Lspin\\@: dec \\reg
  brne .Lspin\\@
.endm
.macro countdown n
  .if \\n > 0
    inc \\n
    countdown (\\n - 1)
  .elseif \\n == 0
    nop
    .exitm
  .endif
  swap r2
.endm
.macro each op:req, regs:vararg
  .irp reg, \\regs
    \\op r\\reg\\()
  .endr
.endm
`;

export class SourceGenerator extends RandomSource {
  private readonly device: AvrDevice;

  constructor(seed: number, device: AvrDevice) {
    super(seed);
    this.device = device;
  }

  /** Each spelling that the device has, `times` over. */
  everyForm(times: number): string {
    return this.available()
      .flatMap((spelling) => this.several(times, () => this.instruction(spelling)))
      .join('\n');
  }

  project(): SourceFile[] {
    const units = this.several(1 + this.below(3), (i) => `u${i}`);
    const files = units.map((unit) => ({ name: `${unit}.S`, text: this.unit(unit, units) }));
    return [...files, { name: 'shared.h', text: SHARED_HEADER }];
  }

  private available() {
    return spellings.filter(({ form }) => !form.feature || this.device.features.includes(form.feature));
  }

  private operand(name: OperandName): string {
    const { type, min, max, step } = operandKinds[name];
    const value = this.pick([
      min,
      max,
      ...this.several(3, () => min + step * this.below((max - min) / step + 1)),
    ]);
    if (type === 'register') return this.pick([`r${value}`, `R${value}`, `${value}`]);
    if (type === 'pointer') return this.pick([name, name.toLowerCase()]).replace('q', ` ${value}`);
    if (type === 'relative') return `.${value < 0 ? '' : '+'}${value}`;
    return this.number(value);
  }

  private instruction({ mnemonic, operands } = this.pick(this.available())): string {
    return `${this.pick([mnemonic, mnemonic.toUpperCase()])}\t${operands.map((name) => this.operand(name)).join(', ')}`;
  }

  private code(depth: number, routines: string[], data: string[]): string {
    const inner = () => (depth > 0 ? this.code(depth - 1, routines, data) : 'nop');
    // An ELF file forgets which local label an address came from, so each stays within its own variable.
    const place = () => `${this.pick(data)} + ${this.below(2)}`;
    const condition = () => this.expression(2, C_OPERATORS);
    return this.pick([
      () => `${this.instruction()} ${this.pick(['', '; note', '// note', '/* note */', '$ nop'])}`,
      () => `1: ${this.instruction()}\n breq 1f\n brne 1b\n1:`,
      () =>
        `${this.device.features.includes('jmp') ? this.pick(['call', 'rcall']) : 'rcall'} ${this.pick(routines)}`,
      () => `ldi ZL, ${this.pick(['lo8', 'hi8', 'hh8', 'hlo8', 'hhi8'])}(${place()})`,
      () => `subi r30, ${this.pick(['lo8', 'hi8'])}(-(${place()}))`,
      () =>
        `ldi r30, ${this.pick(['pm_lo8(#)', 'hi8(pm(#))', 'lo8(gs(#))', 'lo8(-(pm(#)))']).replace('#', this.pick(routines))}`,
      () => `lds TEMP, ${place()}\n sts ${place()}, PAIR(${this.below(32)})`,
      () =>
        `in r0, _SFR_IO_ADDR(${this.pick(['SREG', 'SPL', 'SPH'])})\n ldi r16, hi8(RAMEND) $ ori r16, _BV(SREG_T)`,
      () => `TWICE(andi, TEMP,\n LOW(${this.expression(2)}))`,
      () =>
        `counter = (counter + ${this.below(9)}) & 31\n mov counter, r1\n adiw r24, later\n ldd r0, Y + later`,
      () => `spin ${this.pick(['', '3', '3 r21', 'reg=r22', ', r23', '1 + 2, r24'])}`,
      () => `countdown ${this.below(4)}\n each ${this.pick(['push', 'com'])}, 3, 4 5`,
      () => `.rept ${this.below(3)}\n${inner()}\n.endr`,
      () => `.irpc n, 135\n ldi r16, \\n * 'a'/4\n.endr`,
      () => `.if ${this.expression(2)}\n${inner()}\n.else\n${inner()}\n.endif`,
      () =>
        `.${this.pick(['ifdef counter', 'ifndef later', 'ifc a,a', 'ifnb', 'iflt -1', 'ifeq 3'])}\n${inner()}\n.endif`,
      () => `#if ${condition()}\n${inner()}\n#elif defined(TEMP) ? ${condition()} : 0\n${inner()}\n#endif`,
    ])();
  }

  private datum(labels: string[]): string {
    return this.pick([
      () => `.byte (${this.expression(2)}) & 255, lo8(${this.pick(labels)}), ';'`,
      () =>
        `.${this.pick(['word', 'short', 'int', 'long'])} ${this.pick(labels)} + 1, later, -${this.below(999)}`,
      () => `.${this.pick(['ascii', 'asciz'])} "a;b$\\n\\x41\\101", NAME(c  d)`,
      () => `.fill ${this.below(3)}, ${this.below(6)}, ${this.number()}`,
      () => `.space ${this.below(5)}, ${this.below(256)}`,
      () => `.${this.pick(['balign 4', 'p2align 3, 0xee', 'align 1', 'balign 8, 1, 3'])}`,
      () => `2: .byte 3f - 2b\n .org . + ${this.below(3)}\n3:`,
    ])();
  }

  private unit(unit: string, units: string[]): string {
    const routines = [...units.map((each) => `${each}_f0`), `${unit}_f1`];
    const data = [
      ...units.map((each) => `${each}_d0`),
      `${unit}_d1`,
      `${unit}_bss`,
      `${unit}_own`,
      `${unit}_all`,
      'pool',
    ];
    const described = (name: string, type: string, body: string[]) => {
      const size = this.below(3) > 0 ? [`.type ${name}, @${type}`, `.size ${name}, . - ${name}`] : [];
      return [`${name}:`, ...body, ...size];
    };
    const routine = (name: string) => [
      this.pick(['.text', `.section .text.${name}, "ax", @progbits`]),
      this.pick(['', '', '.balign 8']),
      ...described(name, 'function', [
        ...this.several(6, () => this.code(2, routines, data)),
        this.pick(['ret', 'nop']),
      ]),
    ];
    const table = (name: string) => [
      this.pick(['.data', '.section .rodata', `.section .data.${name}, "aw"`, '.section .progmem.data, "a"']),
      this.pick(['', '', '.balign 4']),
      ...described(name, 'object', [
        `.word pm(${this.pick(routines)})`,
        ...this.several(2, () => this.datum(data)),
      ]),
    ];
    return [
      '#include "shared.h"',
      `.global ${unit}_f0, ${unit}_d0`,
      '.set counter, 0',
      ...[0, 1].flatMap((i) => [...routine(`${unit}_f${i}`), ...table(`${unit}_d${i}`)]),
      `.lcomm ${unit}_own, ${2 + this.below(5)}`,
      `.comm ${unit}_all, ${2 + this.below(5)}`,
      '.comm pool, 3, 1',
      `.section .bss\n${unit}_bss: .skip ${2 + this.below(5)}`,
      `.equ later, last - 1\nlast = ${1 + this.below(60)}\n`,
    ].join('\n');
  }
}

/** Seeded random Atmel source, all of which avra should accept. */
import { type AvrDevice, type OperandName, operandKinds } from '@roundscope/avr-runner';
import { type Spelling, spellings } from '../packages/avr-runner/src/spellings.ts';
import { RandomSource } from './random-source.ts';

const OPERATORS = '+ - * & | ^ == != < <= > >= && ||'.split(' ');
const FUNCTIONS = 'low high byte2 byte3 byte4 lwrd hwrd'.split(' ');

/** avra fills in no argument on an .elif line. */
const MACROS = `.macro spin
  ldi @0, @1
again: dec @0
  brne again
  breq out
  nop
out:
.endm
.MACRO choose
  .set choice = @0
  .if choice & 1
    spin r20, low(@0)
  .elif choice & 2
    .dw lwrd(@0)
  .else
    swap @1
  .endif
.ENDMACRO`;

export class AtmelGenerator extends RandomSource {
  private readonly spellings: Spelling[];

  constructor(seed: number, { features }: AvrDevice) {
    super(seed);
    this.spellings = spellings.filter(({ form }) => !form.feature || features.includes(form.feature));
  }

  everyForm(times: number): string {
    const lines = this.spellings.flatMap((spelling) => this.several(times, () => this.instruction(spelling)));
    return ['.org 64', ...lines].join('\n');
  }

  program(): string {
    const blocks = 2 + this.below(5);
    const label = () => this.anyCase(`block${this.below(blocks)}`);
    const variable = () => this.anyCase(`var${this.below(3)}`);
    const value = () => `${this.anyCase(this.pick(FUNCTIONS))}(${this.expression(2, OPERATORS)})`;
    const statement = () =>
      this.pick([
        () => this.instruction(this.pick(this.spellings)),
        () => `${this.pick(['rjmp', 'rcall'])} ${label()}`,
        () => `ldi ${this.anyCase('work')}, ${this.pick(['low', 'HIGH'])}(${label()} * 2 + step)`,
        () => `lds work, ${variable()} + ${this.number(this.below(4))}`,
        () => `.set step = lwrd(step + ${value()})`,
        () => `.undef work\n.def work = r${16 + this.below(10)}`,
        () =>
          `.db ${this.several(1 + this.below(5), () => this.pick([`low(${value()})`, '"a;b, c"', "'x'"])).join(', ')}`,
        () => `${this.anyCase('.dw')} lwrd(${value()}), ${label()}, ${variable()}`,
        () => `${this.anyCase('spin')} work, ${this.number(this.below(256))}`,
        () => `choose ${value()}, r${this.below(32)}`,
        () => `.if ${this.expression(2, OPERATORS)}\n  inc r2\n.else\n  .dw 1, 2\n.endif`,
      ])();
    return [
      MACROS,
      '.def work = r16\n.set step = 0\n.dseg',
      ...this.several(3, (i) => `var${i}: .byte ${1 + this.below(20)}`),
      '.cseg\n.org 64',
      ...this.several(blocks, (i) => [
        this.below(2) ? `.org ${this.number(100 + 300 * i)}` : '',
        `block${i}:`,
        ...this.several(12, () => `${statement()}${this.pick(['', " ; it's a comment"])}`),
      ]).flat(),
    ].join('\n');
  }

  /** avra has no unary plus, and shifts a negative number right as 32 unsigned bits. */
  override expression(depth: number, operators?: string[]): string {
    const text = super.expression(depth, operators).replace(/^\+/, '');
    return text.replace(/^\((.*) >> (\d)\)$/, '(lwrd($1) >> $2)');
  }

  /** avra reads no octal. These are small, since it works in 32 bits. */
  protected override number(value = this.below(this.pick([2, 10, 200]))): string {
    return this.pick([
      `${value}`,
      `0x${value.toString(16)}`,
      `$${value.toString(16)}`,
      `0b${value.toString(2)}`,
    ]);
  }

  private anyCase(text: string): string {
    return this.below(3) ? text : text.toUpperCase();
  }

  private instruction({ mnemonic, operands }: Spelling): string {
    return `  ${this.anyCase(mnemonic)} ${operands.map((name) => this.anyCase(this.operand(name))).join(', ')}`.replace(
      /\b0[XB](?=\w)/g,
      (prefix) => prefix.toLowerCase(),
    );
  }

  private operand(name: OperandName): string {
    const { type, min, max, step } = operandKinds[name];
    const value = min + step * this.below((max - min) / step + 1);
    if (type === 'register') return step === 2 && this.below(2) ? `r${value + 1}:r${value}` : `r${value}`;
    if (type === 'pointer') return name.replace('q', () => this.number(value));
    if (type === 'relative') return `pc${this.pick(['+', '-'])}${this.below(64)}`;
    return this.number(type === 'absolute' ? this.below(0x4000) : value);
  }
}

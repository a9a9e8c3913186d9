/** Seeded choices and expressions, for every chip's random source. */
import { SeededRandom } from '@roundscope/machine';

const OPERATORS = '+ - * & | ^ ! == != <> < <= > >= && ||'.split(' ');

export class RandomSource {
  private readonly random: SeededRandom;

  constructor(seed: number) {
    this.random = new SeededRandom(seed);
  }

  /** With no parentheses around operators, so that precedence decides. */
  expression(depth: number, operators = OPERATORS): string {
    const inner = () => this.expression(depth - 1, operators);
    if (depth === 0) return this.number();
    return this.pick([
      () => `${inner()} ${this.pick(operators)} ${inner()}`,
      () => `${inner()}${this.pick(operators)} ${inner()}`,
      () => `(${inner()})`,
      () => `${this.pick(['-', '~', '+'])}(${inner()})`,
      () => `(!${this.number()})`,
      () => `${inner()} ${this.pick(['/', '%'])} ${1 + this.below(99)}`,
      () => `(${inner()} ${this.pick(['<<', '>>'])} ${this.below(operators === OPERATORS ? 64 : 8)})`,
    ])();
  }

  protected below(limit: number): number {
    return this.random.below(limit);
  }

  protected pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  protected several<T>(count: number, make: (index: number) => T): T[] {
    return Array.from({ length: count }, (_, i) => make(i));
  }

  protected number(value = this.below(this.pick([2, 10, 300, 2 ** 31]))): string {
    return this.pick([
      `${value}`,
      `0x${value.toString(16)}`,
      `0b${value.toString(2)}`,
      `0${value.toString(8)}`,
    ]);
  }
}

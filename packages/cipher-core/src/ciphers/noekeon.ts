import type { Cipher, Direction, Vector } from '../cipher.ts';
import { type Flow, FlowBuilder, type Value, type ValueOptions } from '../flow.ts';
import { copy, type Operator, rol, ror, xor, xorOfRotations } from '../operators.ts';

const ROUNDS = 16;
/** Where the C core traces the Theta that turns k into k′. */
const INVERSE_KEY_ROUND = ROUNDS + 2;
const WORDS = [0, 1, 2, 3];
const PI_ROTATIONS = [0, 1, 5, 2];

type At = ValueOptions['at'];
type Mode = 'direct' | 'indirect';
type KeyName = 'k' | "k'";

const spread = xorOfRotations('M', [0, 8, 24]);

/** Theta's mixing of two words. */
const M: Operator = {
  ...spread,
  formula: (inputs) => `t ⊕ ROL 8 of t ⊕ ROR 8 of t, where t = ${inputs.join(' ⊕ ')}`,
  evaluate: ([left, right], bits) => spread.evaluate([left ^ right], bits),
};

function nonlinearStep([a0, a1, a2, a3]: readonly bigint[]): bigint[] {
  const next = a1 ^ ~(a3 | a2);
  return [a0 ^ (a2 & next), next, a2, a3];
}

/** One word of Gamma, which is a 4-bit S-box across the four words. */
const gamma = (word: number): Operator => ({
  symbol: 'Γ',
  formula: (inputs) => `word ${word} of Gamma(${inputs.join(', ')})`,
  evaluate(inputs, bits) {
    const [a0, a1, a2, a3] = nonlinearStep(inputs);
    return BigInt.asUintN(bits, nonlinearStep([a3, a1, a0 ^ a1 ^ a2 ^ a3, a0])[word]);
  },
  needs: (mask) => mask,
});

const keyWord = (name: KeyName, word: number, at: At): ValueOptions => ({
  name: `${name.replace("'", '′')}${word}`,
  role: 'key',
  trace: [0, name, word],
  at,
});

/** Draws one stage downwards, a step at a time. Word j keeps to column 2j. */
class Steps {
  readonly a: Value[];
  keys: Value[] = [];
  private readonly flow: FlowBuilder;
  private readonly round: number;
  private row = 0;

  constructor(flow: FlowBuilder, round: number, input: readonly Value[]) {
    this.flow = flow;
    this.round = round;
    this.a = [...input];
    for (const j of WORDS) flow.show(input[j], [2 * j, 0]);
  }

  /** Replaces some of the words, in a new row. */
  private replace(
    step: string,
    words: readonly number[],
    make: (word: number) => [Operator, ...Value[]],
  ): void {
    this.row++;
    const made = words.map((j) => {
      const [name, role] =
        step === 'a' ? [`a${j}`, 'state' as const] : [`${step} a${j}`, 'intermediate' as const];
      const at: At = [2 * j, this.row];
      return this.flow.value({ name, role, trace: [this.round, step, j], colour: j, at }, ...make(j));
    });
    for (const [index, j] of words.entries()) this.a[j] = made[index];
  }

  addConstant(index: number): void {
    const constant = this.flow.value({
      name: `RC${index}`,
      role: 'constant',
      trace: [this.round, 'RC', 0],
      at: [1, this.row],
    });
    this.replace('with RC', [0], (j) => [xor, this.a[j], constant]);
  }

  /** M of words `from` and `from + 2` goes into the other two. */
  private mix(from: number, step: string): void {
    const at: At = [1 + 4 * from, ++this.row];
    const options = { name: `M${from}`, role: 'intermediate', trace: [this.round, 'M', from], at } as const;
    const mixed = this.flow.value(options, M, this.a[from], this.a[from + 2]);
    this.replace(step, [1 - from, 3 - from], (j) => [xor, this.a[j], mixed]);
  }

  /** Without a key, it is Theta of the null vector. */
  theta(key?: KeyName): void {
    this.mix(0, 'mixed');
    if (key) {
      this.keys = WORDS.map((j) => this.flow.value(keyWord(key, j, [2 * j + 1, this.row])));
      this.replace('keyed', WORDS, (j) => [xor, this.a[j], this.keys[j]]);
    }
    this.mix(1, 'Theta');
  }

  piGammaPi(): void {
    this.replace('Pi1', [1, 2, 3], (j) => [rol(PI_ROTATIONS[j]), this.a[j]]);
    this.replace('Gamma', WORDS, (j) => [gamma(j), ...this.a]);
    this.replace('a', WORDS, (j) => [j === 0 ? copy : ror(PI_ROTATIONS[j]), this.a[j]]);
  }

  nameState(): void {
    this.replace('a', WORDS, (j) => [copy, this.a[j]]);
  }

  nameKey(key: KeyName): Value[] {
    return WORDS.map((j) => this.flow.value(keyWord(key, j, [2 * j, this.row + 1]), copy, this.a[j]));
  }
}

function input(flow: FlowBuilder, title: string): Value[] {
  const state = WORDS.map((j) =>
    flow.value({ name: `a${j}`, role: 'state', trace: [0, 'a', j], colour: j, at: [2 * j, 0] }),
  );
  flow.endStage({ label: '0', title, state, keys: [] });
  return state;
}

function describeRounds(flow: FlowBuilder, start: Value[], forward: boolean, key?: KeyName): Value[] {
  let state = start;
  for (let round = 1; round <= ROUNDS + 1; round++) {
    const steps = new Steps(flow, round, state);
    if (forward) steps.addConstant(round - 1);
    steps.theta(key);
    if (!forward) steps.addConstant(ROUNDS + 1 - round);
    if (round <= ROUNDS) steps.piGammaPi();
    else steps.nameState();
    state = steps.a;
    const [label, title] = round <= ROUNDS ? [`${round}`, `Round ${round}`] : ['out', 'Closing Theta'];
    flow.endStage({ label, title: key ? title : `${title}, under the null key`, state, keys: steps.keys });
  }
  return state;
}

function describeBlock(direction: Direction): Flow {
  const flow = new FlowBuilder(4);
  const forward = direction === 'encrypt';
  describeRounds(flow, input(flow, forward ? 'Plaintext' : 'Ciphertext'), forward, forward ? 'k' : "k'");
  return flow.finish();
}

function keySchedule(mode: Mode): Flow {
  const flow = new FlowBuilder(4);
  const key = input(flow, 'Key');
  const state = mode === 'direct' ? key : describeRounds(flow, key, true);
  const k = new Steps(flow, 0, state).nameKey('k');
  flow.endStage({ label: 'k', title: 'Working key', state, keys: k });

  const inverse = new Steps(flow, INVERSE_KEY_ROUND, k);
  inverse.theta();
  flow.endStage({ label: 'k′', title: 'Working key for decryption', state, keys: inverse.nameKey("k'") });
  return flow.finish();
}

function noekeon(mode: Mode, vector: Omit<Vector, 'source'>): Cipher {
  return {
    id: `noekeon-${mode}`,
    name: `NOEKEON (${mode})`,
    family: 'noekeon',
    prefix: `noekeon_${mode}`,
    blockBytes: 16,
    keyBytes: 16,
    roundKeyBytes: 32,
    rounds: ROUNDS,
    vector: { ...vector, source: 'the reference code of “NESSIE Proposal: NOEKEON”' },
    describe: (operation) => (operation === 'keySchedule' ? keySchedule(mode) : describeBlock(operation)),
  };
}

export const noekeonCiphers: Cipher[] = [
  noekeon('direct', {
    key: 'b1656851699e29fa24b70148503d2dfc',
    plaintext: '2a78421b87c7d0924f26113f1d1349b2',
    ciphertext: 'e2f687e07b75660ffc372233bc47532c',
  }),
  noekeon('indirect', {
    key: 'ba6933819299c71699a99f08f678178b',
    plaintext: '52f88a7b283c1f7bdf7b6faa5011c7d8',
    ciphertext: '5096f2bfc82ae6e2d9495515c277fa70',
  }),
];

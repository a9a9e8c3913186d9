import { LEA_128_ROUNDS, type LeaBatch, loadLeaBatch } from '@roundscope/cipher-core';
import { SeededRandom } from '@roundscope/machine';
import type { Figure, Subject } from '../subject.ts';
import { interleavedMedians } from '../timing.ts';

const BLOCKS = 2 ** 18;
const GOAL = { atLeast: 2.5 };
const ALL_ROUNDS = { from: 0, to: LEA_128_ROUNDS };
const WORDS = [0x80000000, 0x80000000, 0x80000010, 0x80000014];

/** Millions a second of processor time, which other programs disturb less than the clock. */
function rate(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return BLOCKS / (user + system);
}

export const trails: Subject = {
  name: 'trails',
  title: 'LEA-128 on four blocks at once, beside one at a time',
  async measure() {
    const [simd, scalar] = await Promise.all([loadLeaBatch('simd'), loadLeaBatch('scalar')]);
    if (simd.engine !== 'simd') return [{ label: 'SIMD', reason: 'this Node has no WebAssembly SIMD' }];
    const random = new SeededRandom(1);
    const key = random.bytes(16);
    const blocks = new Uint32Array(random.bytes(16 * BLOCKS).buffer);

    for (const batch of [simd, scalar]) batch.setUp(key, ALL_ROUNDS);
    const [four, twin, core] = interleavedMedians([
      () => rate(() => simd.encrypt(blocks)),
      () => rate(() => scalar.encrypt(blocks)),
      () => rate(() => scalar.encryptByCore(blocks)),
    ]);

    const pairs = (label: string, prepare: (batch: LeaBatch) => void): Figure[] => {
      const [fast, slow] = interleavedMedians(
        [simd, scalar].map((batch) => {
          prepare(batch);
          batch.seed(1);
          return () => rate(() => batch.countPairs(BLOCKS, WORDS, WORDS, WORDS));
        }),
      );
      return [
        { label: `${label}, SIMD`, value: fast, unit: 'M pairs/s' },
        { label: 'the scalar twin', value: slow, unit: 'M pairs/s' },
        { label: 'SIMD ÷ the twin', value: fast / slow, unit: '×', goal: GOAL },
      ];
    };
    return [
      { label: '24 rounds, SIMD', value: four, unit: 'M blocks/s' },
      { label: 'the scalar core, without its trace hook', value: core, unit: 'M blocks/s' },
      { label: 'the scalar twin', value: twin, unit: 'M blocks/s' },
      { label: 'SIMD ÷ the core', value: four / core, unit: '×', goal: GOAL },
      { label: 'SIMD ÷ the twin', value: four / twin, unit: '×', goal: GOAL },
      ...pairs('random pairs through 4 rounds', (batch) => batch.setUp(key, { from: 3, to: 7 })),
      ...pairs('the same with other rotations', (batch) => batch.setUp(key, { from: 3, to: 7 }, [8, 1, 3])),
    ];
  },
};

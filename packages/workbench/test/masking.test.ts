/** The t-tests are seeded and free of noise, where one unmasked byte stands out within a few hundred traces. */
import {
  attack,
  DEFAULT_NOISE,
  findLandmarks,
  knownInput,
  type Landmarks,
  LEAST_TRACES,
  type LeakingLine,
  leakingLines,
  mapRegisters,
  POWER_MODELS,
  type PowerModel,
  type Program,
  randomInputs,
  type Setup,
  tTest,
} from '@roundscope/analysis';
import { describe, expect, it } from 'vitest';
import { buildProject, findVariant, loadProgram, loadSources } from '../src/index.ts';

const MASKED = ['lea-128/atmega328p/masked', 'aes-128/atmega328p/masked'];
const FACE_LIGHT = 'aes-128/atmega328p/masked-face-light';
const TRACES = 320;

/** Traces are taken of `encrypt`, so this puts decryption in its place. */
function reversed(program: Program): Program {
  const { core, entries } = program;
  return {
    ...program,
    core: Object.assign(Object.create(core), {
      run: (direction: string, key: Uint8Array, block: Uint8Array) =>
        core.run(direction === 'encrypt' ? 'decrypt' : 'encrypt', key, block),
    }),
    entries: { ...entries, encrypt: entries.decrypt },
  };
}

type Subject = { program: Program; landmarks: Landmarks };
const subjects = new Map<string, Subject>();

/** Landmarks cost a hundred runs, so the tests share them. */
async function subject(id: string, model: PowerModel, operation = 'encrypt'): Promise<Subject> {
  const name = `${id} ${model} ${operation}`;
  if (!subjects.has(name)) {
    const loaded = await loadProgram(findVariant(id));
    const program = operation === 'encrypt' ? loaded : reversed(loaded);
    subjects.set(name, { program, landmarks: findLandmarks(program, model) });
  }
  return subjects.get(name);
}

function assess(
  { program, landmarks }: Subject,
  model: PowerModel,
  change: Partial<Setup> = {},
  traces = TRACES,
) {
  const [input] = randomInputs(program.cipher, 1, 3);
  return tTest(
    program,
    landmarks,
    { ...input, model, noise: 0, seed: 1, zeroMasks: false, ...change },
    traces,
  );
}

/** The source of the lines that leak secrets, without comments. */
function secretText(lines: LeakingLine[], files: { name: string; text: string }[]): string[] {
  return lines
    .filter(({ kind }) => kind === 'secret')
    .map(({ site }) => files.find(({ name }) => name === site?.file)?.text.split('\n')[(site?.line ?? 0) - 1])
    .map((line = '') =>
      line
        .replace(/\/\*.*/, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .sort();
}

describe.each(MASKED)('%s', (id) => {
  const load = () => loadProgram(findVariant(id));

  describe.each(['encrypt', 'decrypt'])('%s', (operation) => {
    it.each(POWER_MODELS)('is quiet under the %s model', async (model) => {
      expect(assess(await subject(id, model, operation), model).leaks).toBe(false);
    });

    it('is loud with zero masks', async () => {
      const weighed = await subject(id, 'weight', operation);
      expect(assess(weighed, 'weight', { zeroMasks: true }, LEAST_TRACES).leaks).toBe(true);
    });
  });

  it.each(['encrypt', 'decrypt'] as const)('holds every round of %s with zero masks', async (operation) => {
    const program = await load();
    const { stages } = mapRegisters(program, { ...knownInput(program.cipher), operation, unmasked: true });
    expect(stages.length).toBeGreaterThan(10);
    expect(stages.filter(({ cycle }) => cycle === null)).toEqual([]);
  });
});

it('catches one byte that is unmasked once a block, and is only one bit from the average weight', async () => {
  const variant = findVariant('lea-128/atmega328p/masked');
  const planted = ['begin_masked_block', 'ld TEMP, Z', 'eor TEMP, OTHER', 'eor TEMP, OTHER_MASK'].join('\n');
  const files = (await loadSources(variant)).map((file) => ({
    ...file,
    text: file.text.replace(/^ +begin_masked_block$/m, planted),
  }));
  const { program, assembly } = await buildProject({ ...variant, files });
  const [{ key, block }] = randomInputs(program.cipher, 1, 3);
  // The planted byte is the first of X3, xored with the first of the round keys.
  block[12] = program.core.keySchedule(key)[0] ^ 0b111;
  const landmarks = findLandmarks(program, 'weight');
  const lines = leakingLines(
    landmarks,
    assess({ program, landmarks }, 'weight', { key, block }),
    assembly.origins,
  );
  expect(secretText(lines, files)).toEqual(['eor TEMP, OTHER_MASK']);
  expect(lines.find(({ kind }) => kind === 'secret').samples).toBe(1);
});

it('keeps the key of masked AES through 5,000 traces, and loses it in 500 with zero masks', async () => {
  const { program, landmarks } = await subject('aes-128/atmega328p/masked', 'weight');
  const [input] = randomInputs(program.cipher, 1, 4);
  const setup = { ...input, model: 'weight', noise: DEFAULT_NOISE, seed: 1, zeroMasks: false };
  const { bytes, confirmed } = attack(program, landmarks, setup, { traces: 5000 });
  expect([bytes.length, confirmed, bytes.flatMap(({ candidates }) => candidates)]).toEqual([16, false, []]);
  expect(tTest(program, landmarks, setup, 5000).leaks).toBe(false);
  expect(attack(program, landmarks, { ...setup, zeroMasks: true }, { traces: 500 }).recoveredKey).toEqual(
    input.key,
  );
});

describe(FACE_LIGHT, () => {
  async function leakingText(model: PowerModel): Promise<string[]> {
    const variant = findVariant(FACE_LIGHT);
    const files = await loadSources(variant);
    const { assembly } = await buildProject({ ...variant, files });
    const tested = await subject(FACE_LIGHT, model);
    return secretText(leakingLines(tested.landmarks, assess(tested, model), assembly.origins), files);
  }

  it('leaks the weight of its table loads, and nothing else', async () => {
    expect(await leakingText('weight')).toEqual(['lpm SHIFTED(\\i), Z']);
  });

  it('also leaks the distance to the counter byte that follows an entry on the bus', async () => {
    expect(await leakingText('distance')).toEqual(['ld ZL, X+', 'lpm SHIFTED(\\i), Z']);
  });
});

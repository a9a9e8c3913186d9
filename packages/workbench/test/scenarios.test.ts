import { createCipheriv } from 'node:crypto';
import {
  measure,
  type Program,
  planScenario,
  runScenario,
  SCENARIOS,
  type Scenario,
  toHex,
} from '@roundscope/analysis';
import { SeededRandom } from '@roundscope/machine';
import { describe, expect, it } from 'vitest';
import { devices, findVariant, linkDriver, loadProgram, measureScenario, variants } from '../src/index.ts';
import { toyProgram } from './toy-program.ts';

const { block, cbc, ctr } = SCENARIOS;
const load = (id: string) => loadProgram(findVariant(id));

/** Throws unless the chip agrees with the reference. */
async function run(program: Program, scenario: Scenario, seed = 1) {
  const plan = planScenario(program, scenario);
  return runScenario(program, plan, await linkDriver(program, plan), { seed });
}

describe.each(['aes-128/atmega128/c-os', 'aes-256/msp430f1611/c-os'])('%s', (id) => {
  it.each([cbc, ctr, { ...ctr, messageBytes: 42 }])(
    'agrees with node:crypto on $messageBytes bytes of $id',
    async (scenario) => {
      const { input, ciphertext } = await run(await load(id), scenario, 7);
      const theirs = createCipheriv(`${id.split('/')[0]}-${scenario.id}`, input.key, input.iv);
      expect(ciphertext).toHaveLength(scenario.messageBytes as number);
      expect(toHex(ciphertext)).toBe(theirs.update(input.message).toString('hex'));
    },
  );
});

describe.each(devices.map(({ id }) => id))('the drivers on the %s', (device) => {
  it.each([
    [4, 128],
    [6, 132],
    [8, 128],
    [12, 132],
    [16, 128],
  ])('take blocks of %i bytes, padding CBC to %i', async (blockBytes, padded) => {
    const program = toyProgram(device, blockBytes);
    const [chained, counted] = [await run(program, cbc, blockBytes), await run(program, ctr, blockBytes)];
    expect(chained.ciphertext).toHaveLength(padded);
    expect(chained.cost.ram.buffers).toBe(10 + blockBytes + padded);
    expect(counted.ciphertext).toHaveLength(16);
    expect(counted.cost.ram.buffers).toBe(10 + 2 * blockBytes + 16);
  });

  it.each([block, cbc, ctr])('pass masked code its random bytes in $id', async (scenario) => {
    const [mask] = new SeededRandom(~1).bytes(3);
    const outcomeWith = (expected: number) => measureScenario(toyProgram(device, 8, expected), scenario);
    expect(await outcomeWith(mask)).toMatchObject({ status: 'measured' });
    expect(await outcomeWith(mask + 1)).toEqual({
      status: 'failed',
      reason: 'Its encryption differs from the C reference.',
    });
  });
});

describe('a scenario', () => {
  const kinds = new Map(
    variants
      .filter(({ language }) => language === 'assembly')
      .reverse()
      .map((variant) => [[variant.device, variant.keys, ...Object.keys(variant.symbols)].join(), variant]),
  );

  it.each([...kinds.values()])('runs or says why not for $id, first of its kind', async (variant) => {
    const program = await loadProgram(variant);
    for (const scenario of [block, cbc, ctr]) {
      expect(await measureScenario(program, scenario)).not.toMatchObject({ status: 'failed' });
    }
  });

  it("counts one block as the routine alone, and adds the mode's work to the others", async () => {
    const program = await load('lea-128/atmega128/fast');
    const { cycles, bytes } = measure(program, undefined, 1);
    const [one, chained] = [(await run(program, block)).cost, (await run(program, cbc)).cost];
    expect([one.cycles.total, one.bytes.total]).toEqual([cycles.encrypt, bytes.encrypt]);
    // By the instruction set manual: 13 cycles once, and per block 7 to call, 5 to loop and 9, plus 10 a byte, to chain.
    const mode = 13 + 8 * (7 + 5 + 9 + 16 * 10);
    expect(chained.cycles).toMatchObject({
      keySchedule: cycles.keySchedule,
      encrypt: 8 * one.cycles.total + mode,
    });
    expect(chained.bytes.cipher).toBe(bytes.total);
    expect(chained.ram.stack).toBeGreaterThanOrEqual(one.ram.stack + 4);
  });

  it("sets up decryption's own keys between the two directions", async () => {
    const program = await load('lea-128/atmega128/fast');
    const entries = { ...program.entries, decryptKeySetup: program.entries.keySchedule };
    const [plain, both] = [(await run(program, cbc)).cost, (await run({ ...program, entries }, cbc)).cost];
    expect(both.cycles.decryptKeySetup).toBe(plain.cycles.keySchedule);
    expect(both.cycles.total).toBe(plain.cycles.total + Number(plain.cycles.keySchedule));
  });

  it('takes standard round keys from the reference, except where the key schedule is to be timed', async () => {
    const whole = await load('hight/atmega128/c-os');
    const program: Program = { ...whole, keys: 'standard', entries: { encrypt: whole.entries.encrypt } };
    expect(await measureScenario(program, ctr)).toEqual(await measureScenario(whole, ctr));
    expect(await measureScenario(program, cbc)).toEqual({
      status: 'unfit',
      reason: 'It has no key schedule and no decryption.',
    });
  });

  it('says which memory is too small', async () => {
    const toy = toyProgram('attiny45', 16);
    const withKey = (keyBytes: number) =>
      measureScenario({ ...toy, cipher: { ...toy.cipher, keyBytes } }, cbc);
    const unfit = (reason: RegExp) => ({ status: 'unfit', reason: expect.stringMatching(reason) });
    expect(await withKey(106)).toMatchObject({ cost: { ram: { total: 256 } } });
    expect(await withKey(107)).toEqual(unfit(/stack of its encryption does not fit/));
    expect(await withKey(113)).toEqual(
      unfit(/needs 257 bytes of SRAM before any stack, and the ATtiny45 has 256/),
    );
    const flash = [...toy.image.flash, { address: 4060, bytes: new Uint8Array(2) }];
    expect(await measureScenario({ ...toy, image: { ...toy.image, flash } }, cbc)).toEqual(unfit(/of flash/));
  });

  it('fails code whose decryption is wrong', async () => {
    const toy = toyProgram('msp430f1611', 8);
    expect(
      await measureScenario({ ...toy, entries: { ...toy.entries, decrypt: toy.entries.encrypt } }, cbc),
    ).toEqual({
      status: 'failed',
      reason: 'Its decryption differs from the C reference.',
    });
  });
});

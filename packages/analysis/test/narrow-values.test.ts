/** Ciphers whose values do not fill their bytes. */
import { flowOf } from '@roundscope/cipher-core';
import { findVariant, loadProgram } from '@roundscope/workbench';
import { describe, expect, test } from 'vitest';
import { avalanche, dependenciesOf, knownInput, mapRegisters, originOf, randomInputs } from '../src/index.ts';

const mapped = async (id) => {
  const program = await loadProgram(findVariant(id));
  const mapOn = (input) => mapRegisters(program, { operation: 'encrypt', ...input });
  return {
    ...program,
    flow: flowOf(program.cipher, 'encrypt'),
    mapOn,
    map: mapOn(knownInput(program.cipher)),
  };
};

describe('KATAN-64', async () => {
  const { cipher, core, flow, map } = await mapped('katan-64/attiny45/compact');

  test('has 64 bits of state and 8 bytes of input, though its registers take 9 bytes', () => {
    expect(avalanche(core, 'encrypt', knownInput(cipher), { input: 'block', bit: 0 }).stateBits).toBe(64);
    const last = { value: flow.stages[254].state[0].id, byte: 0 };
    expect(dependenciesOf(cipher, 'encrypt', last)).toMatchObject({ blockBytes: 8, keyBytes: 10 });
  });

  test('has every round timed: 90 cycles, and 42 more where it makes a key byte', () => {
    const lengths = map.stages.slice(2).map(({ cycle }, index) => cycle - map.stages[index + 1].cycle);
    expect(lengths).toEqual(lengths.map((_, index) => (index % 4 === 3 ? 132 : 90)));
  });

  test('has its registers placed, but for the lone top bit of L1', () => {
    const cells = map.stages[100].places.map((word) => word.map((place) => place?.cell ?? null));
    expect(cells).toEqual([
      [17, 18, 19, null],
      [12, 13, 14, 15, 16],
    ]);
  });
});

describe('compiled KATAN-32, whose registers are full of single bits', async () => {
  const { cipher, flow, map, mapOn } = await mapped('katan-32/atmega128/c-os');

  test('has none of them named', () => {
    const lone = flow.values.filter(({ bits }) => bits === 1);
    expect(lone).toHaveLength(5 * 254);
    expect(lone.filter(({ id }) => originOf(map, flow, { value: id, byte: 0 }))).toEqual([]);
  });

  test('has the same names and constants on another input', () => {
    const other = mapOn(randomInputs(cipher, 1, 3)[0]);
    expect(other.holdings).toHaveLength(map.holdings.length);
    const differing = map.holdings.filter(({ name, kind, content }, index) => {
      const twin = other.holdings[index];
      return twin.name !== name || twin.kind !== kind || (kind === 'constant' && twin.content !== content);
    });
    expect(differing).toEqual([]);
  });
});

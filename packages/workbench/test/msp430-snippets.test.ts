import type { Snippet } from '@roundscope/machine';
import { describe, expect, it } from 'vitest';
import { checkSnippet, findSnippet, measureSnippets, planRotations } from '../src/index.ts';

const device = 'msp430f1611';

function run(id: string, edit = (source: string) => source) {
  const text = edit((findSnippet(device, id) as Snippet).source);
  return checkSnippet({ device, origin: id, files: [{ name: 'snippet.S', text }], registers: {} });
}

describe('the 2018 paper’s MSP430 snippets', () => {
  it('take the published cycles, but for the right rotation by one bit', () => {
    expect(
      measureSnippets(device).map(({ id, cycles, published }) => [id, cycles, published?.cycles]),
    ).toEqual([
      ['msp430/2018/rol-1', 3, 3],
      ['msp430/2018/rol-8', 6, 6],
      ['msp430/2018/rol-16', 3, 3],
      ['msp430/2018/ror-8', 6, 6],
      ['msp430/2018/ror-1', 3, 4],
      ['msp430/2018/hight-round-keys', 16, undefined],
      ['msp430/2018/hight-round', 32, undefined],
      ['msp430/blank', 0, undefined],
    ]);
  });

  it('would not rotate by 16 as printed', () => {
    const { check } = run('msp430/2018/rol-16', (source) => source.replace('T, X2', 'T, X1'));
    expect(check?.counterExample?.wrong).toEqual([{ name: 'X', expected: 'cdef89ab', actual: '89abcdef' }]);
  });

  it('give the first round keys and the first round of HIGHT’s example', () => {
    const outputs = (id: string) => run(id).run?.outputs.map(({ hex }) => hex);
    expect(outputs('msp430/2018/hight-round-keys')).toEqual(['5b59']);
    expect(outputs('msp430/2018/hight-round')).toEqual(['3f', '38', 'ce', 'e7']);
  });

  it('must not let a carry cross between two round keys', () => {
    const oneAddition = (source: string) =>
      source.replace(/^mov\.b[\s\S]*/m, 'add @DP+, M0\nmov M0, 0(RP)\n');
    const { check } = run('msp430/2018/hight-round-keys', oneAddition);
    expect(check?.counterExample?.wrong).toEqual([{ name: 'SK', expected: '5b59', actual: '5c59' }]);
  });
});

it.each([
  ['paper', false, [3, 6, 9, 12, 15, 12, 9, 6, 9, 12, 15, 18, 9, 6, 3, 0]],
  ['cheapest', false, [3, 6, 9, 11, 13, 12, 9, 6, 9, 12, 15, 12, 9, 6, 3, 0]],
  ['paper', true, [3, 6, 9, 12, 15, 12, 9, 6, 9, 12, 15, 18, 12, 9, 6, 3]],
  ['cheapest', true, [3, 6, 9, 12, 14, 12, 9, 6, 9, 12, 15, 15, 12, 9, 6, 3]],
] as const)('the MSP430’s rotations left by 1 to 16: %s, alone: %s', (method, alone, cycles) => {
  const plans = planRotations(device, { direction: 'left', alone });
  expect(plans.slice(0, 16).map((plan) => plan[method].cycles)).toEqual(cycles);
});

import { SeededRandom } from '@roundscope/machine';
import { describe, expect, it } from 'vitest';
import { type Entrant, rankCiphers } from '../src/index.ts';

const EVEN = { code: 1, ram: 1, time: 1 };

function entrant(id: string, code = 1, ram = 1, time = 1): Entrant {
  const [cipher, device] = id.split('/');
  return { id, cipher, device, code, ram, time };
}

describe('the figure of merit', () => {
  const field = [
    entrant('a/x/small', 100, 20, 4000),
    entrant('a/x/fast', 600, 20, 1000),
    entrant('b/x/only', 200, 10, 2000),
    entrant('a/y/only', 50, 30, 500),
    entrant('b/y/only', 150, 30, 1500),
  ];

  it("averages each cipher's best variant over the devices", () => {
    expect(rankCiphers(field, EVEN).ranked).toEqual([
      { cipher: 'a', merit: { code: 1, ram: 1.5, time: 2.5, total: 5 }, best: ['a/x/small', 'a/y/only'] },
      { cipher: 'b', merit: { code: 2.5, ram: 1, time: 2.5, total: 6 }, best: ['b/x/only', 'b/y/only'] },
    ]);
  });

  it('lets the weights choose the variant', () => {
    const [first] = rankCiphers(field, { code: 0, ram: 0, time: 2 }).ranked;
    expect(first).toMatchObject({ merit: { total: 2 }, best: ['a/x/fast', 'a/y/only'] });
  });

  it('ranks no cipher that is absent from a device, and leaves out a device with few ciphers', () => {
    const common = [...'abc'].flatMap((cipher) => [entrant(`${cipher}/x`, 9), entrant(`${cipher}/y`, 9)]);
    const ranking = rankCiphers([...common, entrant('d/x'), entrant('a/z')], EVEN, ['e']);
    expect(ranking.ranked.map(({ cipher }) => cipher)).toEqual(['a', 'b', 'c']);
    expect(ranking).toMatchObject({
      devices: ['x', 'y'],
      leftOut: ['z'],
      unranked: [
        { cipher: 'e', absentFrom: ['x', 'y'] },
        { cipher: 'd', absentFrom: ['y'] },
      ],
    });
  });

  it('ranks nothing without entrants', () => {
    expect(rankCiphers([], EVEN, ['a'])).toMatchObject({ ranked: [], unranked: [{ cipher: 'a' }] });
  });

  it("does not depend on a device's units", () => {
    const random = new SeededRandom(3);
    for (let trial = 0; trial < 20; trial++) {
      const drawn = field.map(({ id }) => entrant(id, ...Array.from(random.bytes(3), (byte) => byte + 1)));
      const scaled = drawn.map((one) => (one.device === 'x' ? { ...one, time: 8 * one.time } : one));
      expect(rankCiphers(scaled, EVEN)).toEqual(rankCiphers(drawn, EVEN));
    }
  });
});

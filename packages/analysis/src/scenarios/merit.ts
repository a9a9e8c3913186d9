/** FELICS's figure of merit: each cost over the least on its device, weighted and summed. Lower is better. */

export const MERIT_PARTS = ['code', 'ram', 'time'] as const;

export type MeritParts = Record<(typeof MERIT_PARTS)[number], number>;

/** One implementation, with its flash bytes, RAM bytes and cycles. */
export interface Entrant extends MeritParts {
  id: string;
  cipher: string;
  device: string;
}

export interface Merit extends MeritParts {
  total: number;
}

export interface RankedCipher {
  cipher: string;
  /** The mean over the ranking's devices. */
  merit: Merit;
  /** The id of its best entrant on each of them. */
  best: string[];
}

export interface Ranking {
  /** By entrant id. These compare only within a device. */
  merits: Map<string, Merit>;
  /** Those that the mean is taken over. */
  devices: string[];
  /** Those that run too few of the ciphers to enter. */
  leftOut: string[];
  /** The best first. */
  ranked: RankedCipher[];
  /** Ciphers with no figure on some of `devices`, where a mean over the rest could flatter them. */
  unranked: { cipher: string; absentFrom: string[] }[];
}

/** A device enters if it runs this share of as many ciphers as the device that runs most. */
const ENTRY_SHARE = 3 / 4;

const distinct = (names: string[]) => [...new Set(names)];

function meritFrom(part: (name: keyof MeritParts) => number): Merit {
  const [code, ram, time] = MERIT_PARTS.map(part);
  return { code, ram, time, total: code + ram + time };
}

/** Scores the entrants of one device, and finds each cipher's best. */
function contest(rivals: readonly Entrant[], weights: MeritParts) {
  const least = meritFrom((part) => Math.min(...rivals.map((rival) => rival[part])));
  const scored = rivals.map((entrant) => ({
    ...entrant,
    merit: meritFrom((part) => (weights[part] * entrant[part]) / least[part]),
  }));
  const best = new Map<string, (typeof scored)[number]>();
  for (const entrant of scored.toSorted((a, b) => a.merit.total - b.merit.total)) {
    if (!best.has(entrant.cipher)) best.set(entrant.cipher, entrant);
  }
  return { scored, best };
}

/** `ciphers` may name some that have no entrant, which are then listed as unranked. */
export function rankCiphers(
  entrants: readonly Entrant[],
  weights: MeritParts,
  ciphers: readonly string[] = [],
): Ranking {
  const contests = distinct(entrants.map(({ device }) => device)).map((device) => ({
    device,
    ...contest(
      entrants.filter((entrant) => entrant.device === device),
      weights,
    ),
  }));
  const most = Math.max(...contests.map(({ best }) => best.size));
  const entered = contests.filter(({ best }) => best.size >= ENTRY_SHARE * most);

  const ranked: RankedCipher[] = [];
  const unranked: Ranking['unranked'] = [];
  for (const cipher of distinct([...ciphers, ...entrants.map(({ cipher }) => cipher)])) {
    const bests = entered.flatMap(({ best }) => best.get(cipher) ?? []);
    const absentFrom = entered.filter(({ best }) => !best.has(cipher)).map(({ device }) => device);
    if (bests.length === 0 || absentFrom.length > 0) {
      unranked.push({ cipher, absentFrom });
      continue;
    }
    const merit = meritFrom((part) => bests.reduce((sum, best) => sum + best.merit[part], 0) / bests.length);
    ranked.push({ cipher, merit, best: bests.map(({ id }) => id) });
  }
  return {
    merits: new Map(contests.flatMap(({ scored }) => scored.map(({ id, merit }) => [id, merit] as const))),
    devices: entered.map(({ device }) => device),
    leftOut: contests.filter((one) => !entered.includes(one)).map(({ device }) => device),
    ranked: ranked.sort((a, b) => a.merit.total - b.merit.total),
    unranked,
  };
}

import type { Recording } from '@roundscope/machine';

type Path = Pick<Recording, 'address' | 'steps'>;

/** How many steps two runs take before their paths part. */
function stepsTogether(lead: Path, other: Path): number {
  const shorter = Math.min(lead.steps, other.steps);
  const ours = lead.address;
  const theirs = other.address;
  let step = 0;
  while (step < shorter && ours[step] === theirs[step]) step++;
  return step;
}

export function takeOnePath(lead: Path, other: Path): boolean {
  return lead.steps === other.steps && stepsTogether(lead, other) === lead.steps;
}

function visitsByAddress({ address, steps }: Path, from: number): Map<number, number[]> {
  const visits = new Map<number, number[]>();
  for (let step = from; step < steps; step++) {
    const earlier = visits.get(address[step]);
    if (earlier) earlier.push(step);
    else visits.set(address[step], [step]);
  }
  return visits;
}

/**
 * For each time of `lead`, the matching time of `other`, or -1. The runs match for as long as they take one path.
 * After that, the nth visit to an instruction matches the nth, if both runs visit it equally often.
 */
export function align(lead: Path, other: Path): Int32Array {
  const times = new Int32Array(lead.steps + 1).fill(-1);
  const together = stepsTogether(lead, other);
  for (let time = 0; time <= together; time++) times[time] = time;

  const theirs = visitsByAddress(other, together);
  for (const [address, visits] of visitsByAddress(lead, together)) {
    const matches = theirs.get(address);
    if (matches?.length !== visits.length) continue;
    visits.forEach((time, visit) => {
      if (time > together) times[time] = matches[visit];
    });
  }
  times[lead.steps] = other.steps;

  // Equal counts can be chance, which shows as a match that goes back in time.
  let latest = together;
  for (let time = together + 1; time < lead.steps; time++) {
    if (times[time] < latest) times[time] = -1;
    else latest = times[time];
  }
  return times;
}

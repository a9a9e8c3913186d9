export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Spot {
  x: number;
  y: number;
}

export interface Label extends Spot {
  text: string;
}

const CHARACTER_WIDTH = 5.7;
const LINE_HEIGHT = 12;
const CLEARANCE = 7;
const MARK_RADIUS = 4;

/** Below and to the left first, where a Pareto front leaves room. */
const SIDES = [[-1, 0], [-1, 1], [0, 1], [1, 0], [1, 1], [1, -1], [0, -1], [-1, -1]];

const overlap = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Gives each label, in order, a place beside its point that covers no mark or other label. One without is dropped. */
export function placeLabels(wanted: readonly Label[], marks: readonly Spot[], frame: Box): Label[] {
  const around = (x: number, y: number, across: number, down: number): Box => ({
    left: x - across,
    right: x + across,
    top: y - down,
    bottom: y + down,
  });
  const taken = marks.map(({ x, y }) => around(x, y, MARK_RADIUS, MARK_RADIUS));
  return wanted.flatMap(({ text, x, y }) => {
    const [across, down] = [(text.length * CHARACTER_WIDTH) / 2, LINE_HEIGHT / 2];
    for (const [right, below] of SIDES) {
      const gap = right && below ? MARK_RADIUS : CLEARANCE;
      const centre = { x: x + right * (across + gap), y: y + below * (down + gap) };
      const box = around(centre.x, centre.y, across, down);
      const inside = box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
      if (!inside || taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      return { text, ...centre };
    }
    return [];
  });
}

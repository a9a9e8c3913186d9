/** Atmel source has no sections or sizes, so its labels and its flow of control say what a routine needs. */
import type { ImageSymbol, Piece } from '@roundscope/machine';
import type { Entry, Label, Place, Program } from './program.ts';

/** An entry with the flash address that it calls or jumps to, if any. */
export interface Written extends Entry {
  target?: number;
}

interface Run extends Place {
  name: string;
  end: number;
  entries: Written[];
  /** Whether execution goes on past its last instruction. Undefined if it has none. */
  runsOn?: boolean;
}

/** The alignment that table look-ups want, in bytes. */
const PAGE = 256;

const keyOf = ({ segment, address }: Place): string => `${segment} ${address}`;

function touches(run: Run | undefined, { segment, address }: Place): run is Run {
  return run?.segment === segment && run.end === address;
}

/** Code is cut at each label. Data is cut only at those that something names, since the rest are rows of a table. */
function cut(entries: readonly Written[], labels: readonly Label[], named: ReadonlySet<string>): Run[] {
  const nameAt = new Map(
    labels.filter(({ hidden }) => !hidden).map((label) => [keyOf(label), label.slot.name]),
  );
  const runs: Run[] = [];
  let skippable = false;
  for (const entry of entries) {
    const { segment, address, kind, encoding } = entry;
    const name = nameAt.get(keyOf(entry));
    let run = runs.at(-1);
    const afterData = run?.runsOn === undefined;
    const starts =
      kind === 'instruction'
        ? name !== undefined || afterData
        : named.has(keyOf(entry)) || (name && !afterData);
    if (starts || !touches(run, entry)) {
      run = { segment, address, name: name ?? `${segment}+${address}`, end: address, entries: [] };
      runs.push(run);
    }
    run.entries.push(entry);
    run.end += encoding.size;
    if (kind === 'instruction') run.runsOn = skippable || encoding.flow !== 'leaves';
    skippable = encoding.flow === 'skips';
  }
  return runs;
}

/** `entries` are in order of segment and address. */
export function piecesOf({ labels, names, job }: Program, entries: readonly Written[]) {
  const places = new Map(labels.map((label) => [label.slot, keyOf(label)]));
  const needs = new Map(
    entries.map((entry) => {
      const labelled = entry.used
        .flatMap((slot) => names.labelsOf(slot))
        .flatMap((slot) => places.get(slot) ?? []);
      const { target } = entry;
      return [entry, target === undefined ? labelled : [keyOf({ segment: '.cseg', address: target })]];
    }),
  );
  const named = new Set([...needs.values()].flat());
  const runs = cut(entries, labels, named);
  const indexAt = new Map(
    runs.flatMap((run, index) => run.entries.map((entry) => [keyOf(entry), index] as const)),
  );
  // A label that nothing follows marks the end of a table.
  for (const [index, { segment, end }] of runs.entries()) {
    const key = keyOf({ segment, address: end });
    if (!indexAt.has(key)) indexAt.set(key, index);
  }

  const readsFlash = entries.some(({ encoding }) => encoding.flow === 'reads flash');
  const fallenInto = new Set<string>();
  const pieces = runs.map((run, index): Piece => {
    const { name, segment, address, end, runsOn } = run;
    const references = new Set(
      run.entries.flatMap((entry) => needs.get(entry) ?? []).flatMap((key) => indexAt.get(key) ?? []),
    );
    const next = runs[index + 1];
    if (runsOn && next && touches(run, next)) {
      references.add(index + 1);
      fallenInto.add(keyOf(next));
    }
    references.delete(index);
    const isTable = segment === '.cseg' && runsOn === undefined;
    if (isTable && readsFlash && !named.has(keyOf(run)) && !fallenInto.has(keyOf(run))) {
      job.reporter.warn(
        "No code names this table's label, so its bytes count towards no routine.",
        run.entries[0].site,
      );
    }
    const gap = address - (runs[index - 1]?.end ?? 0);
    return {
      name,
      kind: segment === '.cseg' ? 'flash' : 'bss',
      address,
      size: end - address,
      padding: isTable && address % PAGE === 0 && gap < PAGE ? gap : 0,
      references: [...references],
    };
  });

  const called = new Set(
    entries.filter(({ encoding }) => encoding.flow === 'calls').map(({ target }) => target),
  );
  const targets = new Set(entries.map(({ target }) => target));
  const symbols = labels
    .filter(({ hidden, segment }) => !hidden && segment !== '.eseg')
    .map((label): ImageSymbol => {
      const { slot, segment, address } = label;
      // So that `encrypt` wins over the `loop_encrypt` inside it.
      const isInner = !called.has(address) && (targets.has(address) || fallenInto.has(keyOf(label)));
      const inFlash = segment === '.cseg';
      return { name: slot.name, space: inFlash ? 'flash' : 'ram', address, global: !(inFlash && isInner) };
    });
  return { pieces, symbols };
}

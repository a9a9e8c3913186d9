/** Which bytes of the specification a wrong routine should have held, and did not. */
import type { Value } from '@roundscope/cipher-core';
import type { ValueByte } from '../dependency.ts';
import { bytesOf, type Evidence } from './evidence.ts';

export interface Gap {
  /** The last stage whose state is known to be right. */
  lastGood: number;
  /** The missing bytes of the first stage that has any, round keys included. */
  missing: ValueByte[];
}

/** Per value, whether it must have been right: the code held all of it, or all of something made from it. */
function soundValues(edit: Evidence): boolean[] {
  const { values } = edit.flow;
  const sound = values.map(() => false);
  for (const value of values.toReversed()) {
    const bytes = bytesOf(value);
    sound[value.id] ||= bytes.some((byte) => edit.holds(byte)) && !bytes.some((byte) => edit.lacks(byte));
    if (sound[value.id]) for (const input of value.inputs) sound[input.id] = true;
  }
  return sound;
}

/** What makes bytes of different rounds the same step. */
const stepOf = ({ traceName: [, step, word] }: Value, byte: number): string => `${step} ${word} ${byte}`;

export function findGap(edit: Evidence, original?: Evidence): Gap {
  const { values, stages } = edit.flow;
  const sound = soundValues(edit);
  const lastGood = Math.max(
    0,
    stages.findLastIndex(({ state }) => state.every(({ id }) => sound[id])),
  );
  // A step that the code does without in a round that it gets right is fused with another, and is not missed.
  const fused = new Set<string>();
  for (const value of values.filter(({ stage }) => stage <= lastGood)) {
    for (const byte of bytesOf(value)) if (edit.lacks(byte)) fused.add(stepOf(value, byte.byte));
  }
  const missing = values
    .filter(({ id, stage }) => stage === lastGood + 1 && !sound[id])
    .flatMap(bytesOf)
    .filter((byte) => edit.lacks(byte) && !fused.has(stepOf(values[byte.value], byte.byte)))
    .filter((byte) => original?.holds(byte) ?? true);
  return { lastGood, missing };
}

/** Of the missing bytes that are computed, those whose inputs are not themselves missing. */
export function frontierOf(edit: Evidence, { missing }: Gap): ValueByte[] {
  const computed = missing.filter(({ value }) => edit.flow.values[value].operator);
  const restsOnMissing = (byte: ValueByte): boolean =>
    edit
      .inputsOf(byte)
      .some(
        (input) =>
          edit.lacks(input) &&
          (computed.some((other) => other.value === input.value && other.byte === input.byte) ||
            restsOnMissing(input)),
      );
  return computed.filter((byte) => !restsOnMissing(byte));
}

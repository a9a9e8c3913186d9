import type { Flow } from '@roundscope/cipher-core';
import type { ValueByte } from '../dependency.ts';

/** The fingerprint of a byte that is the same in every run, and so says nothing about where it came from. */
export const CONSTANT = -1;

/** A prime just under 2^45, so that each step of the hash is exact in a double. */
const MODULUS = 35_184_372_088_777;

/** Sums up the byte at one index of several runs' arrays. */
export function fingerprint(runs: readonly Uint8Array[], index: number): number {
  const first = runs[0][index];
  let hash = first;
  let varies = false;
  for (let run = 1; run < runs.length; run++) {
    const byte = runs[run][index];
    varies ||= byte !== first;
    hash = hash * 257 + byte;
    hash -= Math.floor(hash / MODULUS) * MODULUS;
  }
  return varies ? Math.abs(hash) : CONSTANT;
}

export interface Dictionary {
  names: ValueByte[][];
  byFingerprint: Map<number, number>;
  /** Per byte of a trace, its index in `names`, or -1. */
  byOffset: Int32Array;
}

/** Groups the bytes of the reference's traces by fingerprint. */
export function buildDictionary(flow: Flow, traces: readonly Uint8Array[]): Dictionary {
  const names: ValueByte[][] = [];
  const byFingerprint = new Map<number, number>();
  const byOffset = new Int32Array(flow.bytes).fill(-1);
  for (const { id, offset, bytes } of flow.values) {
    for (let byte = 0; byte < bytes; byte++) {
      const print = fingerprint(traces, offset + byte);
      if (print === CONSTANT) continue;
      const name = byFingerprint.get(print) ?? names.push([]) - 1;
      byFingerprint.set(print, name);
      names[name].push({ value: id, byte });
      byOffset[offset + byte] = name;
    }
  }
  return { names, byFingerprint, byOffset };
}

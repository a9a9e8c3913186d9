import type { Measurement } from '@roundscope/analysis';
import { useEffect } from 'react';
import { create } from 'zustand';
import { pool } from './pool.ts';
import { messageOf } from './useJob.ts';

export interface Measured {
  /** From the whole set of inputs. */
  measurement?: Measurement;
  /** From one input, for views that show many variants at once. */
  glance?: Measurement;
  error?: string;
}

type ById = Partial<Record<string, Measured>>;

const useMeasured = create<ById>(() => ({}));

/** Results come faster than a page of a hundred variants can be drawn, and drawing takes a core from the workers. */
const GATHER_MS = 150;
let gathered: ById = {};
let gathering = false;

const known = (id: string): Measured => gathered[id] ?? useMeasured.getState()[id] ?? {};

function flush(): void {
  gathering = Object.keys(gathered).length > 0;
  if (!gathering) return;
  useMeasured.setState(gathered);
  gathered = {};
  setTimeout(flush, GATHER_MS);
}

function record(results: [id: string, Measured][]): void {
  for (const [id, result] of results) gathered[id] = { ...known(id), ...result };
  if (!gathering) flush();
}

/** As many as a browser fetches at once. */
const GLANCE_BATCH = 6;

async function glanceAt(ids: readonly string[], signal: AbortSignal): Promise<void> {
  const unseen = ids.filter((id) => !known(id).measurement && !known(id).glance);
  const batches = Array.from({ length: Math.ceil(unseen.length / GLANCE_BATCH) }, (_, index) =>
    unseen.slice(index * GLANCE_BATCH, (index + 1) * GLANCE_BATCH),
  );
  await pool.each(batches, signal, async (batch) => {
    // The full measurement follows, and reports any failure.
    const glances = await pool.run('glance', batch, signal).catch(() => []);
    record(glances.map((glance, index) => [batch[index], { glance: glance ?? undefined }]));
  });
}

function measureAll(ids: readonly string[], signal: AbortSignal): Promise<void> {
  return pool.each(ids, signal, async (id) => {
    if (known(id).measurement) return;
    await pool.run('measure', id, signal).then(
      (measurement) => record([[id, { measurement, error: undefined }]]),
      (error) => signal.aborted || record([[id, { error: messageOf(error) }]]),
    );
  });
}

/** Measurements by variant id, filling in as they come. Each variant is measured once a visit. */
export function useMeasurements(ids: readonly string[], glanceFirst = false): ById {
  const wanted = ids.join();
  useEffect(() => {
    const cancel = new AbortController();
    (async () => {
      const all = wanted ? wanted.split(',') : [];
      if (glanceFirst) await glanceAt(all, cancel.signal);
      await measureAll(all, cancel.signal);
    })();
    return () => cancel.abort();
  }, [wanted, glanceFirst]);
  return useMeasured();
}

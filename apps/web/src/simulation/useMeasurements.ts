import type { Measurement } from '@roundscope/analysis';
import { useEffect } from 'react';
import { create } from 'zustand';
import { background } from './simulator.ts';
import { messageOf } from './useJob.ts';

type Measured = Partial<
  Record<string, { measurement: Measurement; error?: never } | { measurement?: never; error: string }>
>;

const useMeasured = create<Measured>(() => ({}));

/** Measurements by variant id, filling in as they come. Each variant is measured once a visit. */
export function useMeasurements(ids: readonly string[]): Measured {
  const wanted = ids.join();
  useEffect(() => {
    const cancel = new AbortController();
    (async () => {
      for (const id of wanted.split(',')) {
        if (cancel.signal.aborted || useMeasured.getState()[id]?.measurement) continue;
        await background.run('measure', id, cancel.signal).then(
          (measurement) => useMeasured.setState({ [id]: { measurement } }),
          (error) => cancel.signal.aborted || useMeasured.setState({ [id]: { error: messageOf(error) } }),
        );
      }
    })();
    return () => cancel.abort();
  }, [wanted]);
  return useMeasured();
}

import { type Cipher, type Flow, flowOf } from '@roundscope/cipher-core';
import type { Device } from '@roundscope/machine';
import { findDevice, findVariant } from '@roundscope/workbench';
import { useMemo } from 'react';
import { cipherOf, inputOf } from '../selection/selection.ts';
import { useSelection } from '../selection/store.ts';
import type { Exploration, RunRequest } from './jobs.ts';
import { useCode } from './useCode.ts';
import { useJob } from './useJob.ts';

/** The selected run. It is the same object until the code or its input changes. */
export function useRunRequest(): RunRequest {
  const code = useCode();
  const operation = useSelection(({ selection }) => selection.operation);
  const key = useSelection(({ selection }) => selection.key);
  const block = useSelection(({ selection }) => selection.block);
  const trial = useSelection(({ selection }) => selection.trial);
  return useMemo(
    () => ({
      ...code,
      operation,
      trial,
      ...inputOf({ variant: findVariant(code.variant), operation, key, block }),
    }),
    [code, operation, key, block, trial],
  );
}

/** One run with all that is needed to draw it. Its parts agree with each other even while a newer one is on its way. */
export interface Run extends Exploration {
  request: RunRequest;
  cipher: Cipher;
  device: Device;
  flow: Flow;
  /** What to call a file exported from it. */
  fileName: string;
}

export function useRun(): { run?: Run; error?: string } {
  const { done, error } = useJob('explore', useRunRequest());
  const run = useMemo(() => {
    if (!done) return undefined;
    const { request, result } = done;
    const variant = findVariant(request.variant);
    const cipher = cipherOf({ variant });
    return {
      ...result,
      request,
      cipher,
      device: findDevice(variant.device),
      flow: flowOf(cipher, request.operation),
      fileName: `${variant.id.replaceAll('/', '-')}${request.files ? '-edited' : ''}-${request.operation}`,
    };
  }, [done]);
  return { run, error };
}

export type MappedRun = Run & { map: NonNullable<Run['map']> };

export function isMapped(run: Run): run is MappedRun {
  return run.map !== null;
}

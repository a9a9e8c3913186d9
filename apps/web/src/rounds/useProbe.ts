import { dependenciesOf, type Flip, type ValueByte } from '@roundscope/analysis';
import type { Flow } from '@roundscope/cipher-core';
import { useMemo, useState } from 'react';
import { moveTo, useSelection } from '../selection/store.ts';
import { useJob } from '../simulation/useJob.ts';
import type { Run } from '../simulation/useRun.ts';
import type { Probe } from './probe.ts';

/** One thing is highlighted at a time: what a picked byte depends on, or what a flipped bit changes. */
type Focus = { flow: Flow; picked: ValueByte } | 'difference' | null;

export function useProbe({ flow, trace, cipher, request }: Run) {
  const [focus, setFocus] = useState<Focus>(null);
  const [wanted, setWanted] = useState<Flip>({ input: 'block', bit: 0 });

  const flipRequest = useMemo(() => {
    const input = request.operation === 'keySchedule' ? 'key' : wanted.input;
    return { ...request, flip: { input, bit: wanted.bit % (8 * request[input].length) } };
  }, [request, wanted]);
  const { done } = useJob('avalanche', flipRequest);
  const fitsFlow =
    done?.request.variant === request.variant &&
    done.request.project === request.project &&
    done.request.operation === request.operation;
  const avalanche = fitsFlow ? done.result : undefined;

  const picked = focus !== 'difference' && focus?.flow === flow ? focus.picked : null;
  const needs = useMemo(
    () => picked && dependenciesOf(cipher, request.operation, picked),
    [cipher, request.operation, picked],
  );
  const difference = focus === 'difference' ? avalanche?.difference : undefined;

  const probe = useMemo(
    (): Probe => ({
      bytes: difference ?? trace,
      marks: difference ?? needs?.bits ?? null,
      picked,
      pick(byte) {
        const again = byte.value === picked?.value && byte.byte === picked.byte;
        setFocus(again ? null : { flow, picked: byte });
        const value = flow.values[byte.value];
        const inView = flow.stages[useSelection.getState().selection.stage]?.diagram;
        if (!inView?.some((placement) => placement.value === value)) moveTo({ stage: value.stage });
      },
    }),
    [flow, trace, difference, needs, picked],
  );

  return {
    probe,
    needs,
    avalanche,
    flip: flipRequest.flip,
    showsDifference: focus === 'difference',
    clear: () => setFocus(null),
    setFlip(flip: Flip, shown: boolean): void {
      setWanted(flip);
      setFocus(shown ? 'difference' : null);
    },
  };
}

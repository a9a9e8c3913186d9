import type { InstructionMix } from '@roundscope/analysis';
import type { Operation } from '@roundscope/cipher-core';
import { useMemo } from 'react';
import { useJob } from '../../simulation/useJob.ts';
import type { Contender } from '../contenders.ts';

/** Undefined until it has come, and null for code that lacks the routine or does not run. */
export function useMix({ code }: Contender, operation: Operation): InstructionMix | null | undefined {
  const request = useMemo(() => ({ ...code, operation }), [code, operation]);
  const { done, error } = useJob('instructionMix', request);
  if (error) return null;
  return done?.request === request ? done.result : undefined;
}

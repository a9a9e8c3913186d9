export * from './attack.ts';
export { Attacker } from './attacker.ts';
export * from './landmarks.ts';
export * from './leaking-lines.ts';
export * from './npy.ts';
export * from './outcome.ts';
export { POWER_MODELS, type PowerModel } from './power.ts';
export type { OnProgress } from './progress.ts';
export {
  DEFAULT_NOISE,
  DEFAULT_TRACES,
  LEAST_TRACES,
  MOST_TRACES,
  Scope,
  type Setup,
  type Trace,
  type TraceSet,
} from './scope.ts';
export * from './t-test.ts';
export { type AttackRound, attackRounds } from './targets.ts';

/** Differential, linear and impossible trails through LEA's round, and experiments that test them. */
export * from './addition.ts';
export * from './differential.ts';
export * from './diffusion.ts';
export * from './editing.ts';
export * from './experiment.ts';
export * from './impossible.ts';
export * from './linear.ts';
export * from './statistics.ts';
export * from './trail.ts';
export * from './trail-text.ts';
export * from './words.ts';

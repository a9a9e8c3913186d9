export * from './merit.ts';
export * from './plan.ts';
export * from './run-scenario.ts';
export * from './scenario.ts';

/**
 * The ciphers: for each, a C reference compiled to WASM (a Core), and a description of its operations as data-flow
 * graphs (Flows) over the values that the C code traces.
 */
export * from './cards.ts';
export * from './cipher.ts';
export * from './core.ts';
export * from './flow.ts';
export * from './lea-batch.ts';
export type { Operator } from './operators.ts';
export * from './preparation.ts';
export * from './registry.ts';

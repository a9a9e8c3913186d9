export type { ClaimCheck, CounterExample } from './check-claim.ts';
export * from './run-snippet.ts';
export { SNIPPET_CYCLE_LIMIT, type SnippetFault } from './snippet-code.ts';
export { parseValue, type StartValues, valueHex } from './values.ts';

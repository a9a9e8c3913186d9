/** firmware/budgets.csv holds the most that each routine may cost. An empty cell sets no limit. */
import { readFileSync } from 'node:fs';
import { measure, ROUTINES, type Routine } from '@roundscope/analysis';
import { expect, it } from 'vitest';
import { findVariant, loadProgram } from '../src/index.ts';

const [columns, ...rows] = readFileSync(new URL('../../../firmware/budgets.csv', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split(','));

it('reads every column that the budgets have', () => {
  expect(columns).toEqual(['variant', 'routine', 'max_cycles', 'max_bytes']);
});

it.each(rows)('%s keeps %s within its budget', async (id, routine, maxCycles, maxBytes) => {
  const { cycles, bytes } = measure(await loadProgram(findVariant(id)));
  expect([...ROUTINES, 'total']).toContain(routine);
  expect(maxCycles || maxBytes).toMatch(/^\d+$/);
  if (maxCycles) expect(cycles[routine as Routine]).toBeLessThanOrEqual(Number(maxCycles));
  if (maxBytes) expect(bytes[routine as Routine | 'total']).toBeLessThanOrEqual(Number(maxBytes));
});

import type { ScenarioId } from '@roundscope/analysis';
import type { Code } from './jobs.ts';

export const scenarioJobs = {
  scenario: async ({ scenario, ...code }: Code & { scenario: ScenarioId }) =>
    (await import('../compare/scenarios/worker-side.ts')).outcomeOf(code, scenario),
};

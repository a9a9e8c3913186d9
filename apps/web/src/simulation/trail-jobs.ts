import type { Experiment, KeyRun, Tally } from '@roundscope/analysis';
import type { Rotations } from '@roundscope/cipher-core';

export interface CountRequest extends KeyRun {
  experiment: Experiment;
  samples: number;
}

export interface DiffusionRequest {
  key: Uint8Array;
  rotations: Rotations;
}

const workerSide = () => import('../trails/worker-side.ts');

export const trailJobs = {
  countTrail: async (request: CountRequest, onProgress?: (tally: Tally) => void) =>
    (await workerSide()).count(request, onProgress),
  diffusion: async (request: DiffusionRequest) => (await workerSide()).diffusion(request),
};

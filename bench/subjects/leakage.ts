import { spawnSync } from 'node:child_process';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  Attacker,
  attack,
  attackRounds,
  DEFAULT_NOISE,
  findLandmarks,
  knownInput,
  type Program,
  Scope,
  type Setup,
  traceFiles,
  tTest,
} from '@roundscope/analysis';
import { findVariant, loadProgram } from '@roundscope/workbench';
import { askNumpy, PYTHON } from '../../oracles/numpy.ts';
import type { Figure, Missing, Subject } from '../subject.ts';
import { milliseconds } from '../timing.ts';

const VARIANT = 'aes-128/atmega328p/masked';
const TRACES = 5000;

/** The whole command in a process of its own, so that its peak memory can be read. */
function runCommand(traces: number): { seconds: number; megabytes: number } {
  const script = `
    const { main } = await import(${JSON.stringify(new URL('../../apps/cli/src/main.ts', import.meta.url))});
    const start = performance.now();
    await main(['leak', '${VARIANT}', '--traces', '${traces}'], { out() {}, err: console.error });
    console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, megabytes: process.resourceUsage().maxRSS / 1024 }));`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
  return JSON.parse(
    spawnSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).stdout,
  );
}

/** How what each test holds on to grows from a tenth of a long run to its end. Peak memory also has garbage in it. */
function memoryGrowth(program: Program, setup: Setup): number {
  setFlagsFromString('--expose-gc');
  const collect: () => void = runInNewContext('gc');
  const held: number[] = [];
  const sample = (done: number): void => {
    if (done !== TRACES - 500 && done !== 10 * TRACES - 500) return;
    collect();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    held.push(heapUsed + arrayBuffers);
  };
  const landmarks = findLandmarks(program, 'weight');
  attack(program, landmarks, setup, { traces: 10 * TRACES }, sample);
  tTest(program, landmarks, setup, 10 * TRACES, sample);
  return Math.max(held[1] / held[0], held[3] / held[2]);
}

export const leakage: Subject = {
  name: 'leakage',
  title: `power analysis of ${VARIANT}`,
  async measure() {
    const program = await loadProgram(findVariant(VARIANT));
    const setup: Setup = {
      ...knownInput(program.cipher),
      model: 'weight',
      noise: DEFAULT_NOISE,
      seed: 1,
      zeroMasks: false,
    };
    const attacked = milliseconds(() =>
      attack(program, findLandmarks(program, 'weight'), setup, { traces: TRACES }),
    );
    const landmarks = findLandmarks(program, 'weight');
    const tested = milliseconds(() => tTest(program, landmarks, setup, TRACES));

    const [{ targets }] = attackRounds(program.core);
    const attacker = new Attacker(program.core, targets, landmarks, 'weight');
    const scope = new Scope(program, setup, landmarks.samples);
    const traces = Array.from({ length: TRACES }, (_, index) =>
      structuredClone(scope.trace('attack', index)),
    );
    const alone = milliseconds(() => {
      for (const trace of traces) attacker.add(trace);
      return [...attacker.guess()];
    });
    const label = 'the same in NumPy';
    const request = {
      bytes: [...targets.keys()],
      samples: attacker.samples,
      after: [...targets[0].after],
      mixing: 'xor',
    };
    const peer: Figure | Missing =
      spawnSync(PYTHON, ['-c', 'import numpy, scipy']).status === 0
        ? {
            label,
            unit: 'ms',
            value:
              1000 *
              askNumpy('attack', traceFiles(program, landmarks, setup, 'attack', TRACES), request).seconds,
          }
        : { label, reason: `${PYTHON} lacks NumPy or SciPy` };

    const [few, many] = [runCommand(TRACES), runCommand(10 * TRACES)];
    return [
      {
        label: 'memory held with 50,000 traces ÷ with 5,000',
        value: memoryGrowth(program, setup),
        unit: '×',
        goal: { under: 1.2 },
      },
      {
        label: '5,000 traces, simulated and attacked',
        value: attacked / 1000,
        unit: 's',
        goal: { under: 5 },
      },
      { label: '5,000 whole traces, simulated and t-tested', value: tested / 1000, unit: 's' },
      { label: `the attack alone, on ${attacker.samples.length} samples a trace`, value: alone, unit: 'ms' },
      peer,
      { label: '`leak` with 5,000 traces, which does both', value: few.seconds, unit: 's' },
      { label: 'its peak memory', value: few.megabytes, unit: 'MiB' },
      { label: 'time with 50,000 ÷ that', value: many.seconds / few.seconds, unit: '×', goal: { under: 11 } },
      {
        label: 'memory with 50,000 ÷ that',
        value: many.megabytes / few.megabytes,
        unit: '×',
        goal: { under: 1.2 },
      },
    ];
  },
};

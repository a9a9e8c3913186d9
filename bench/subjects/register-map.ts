import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { knownInput, mapRegisters } from '@roundscope/analysis';
import { findVariant, loadProgram } from '@roundscope/workbench';
import type { Subject } from '../subject.ts';
import { interleavedMedians, median, milliseconds } from '../timing.ts';

const VARIANTS = ['lea-128/atmega128/fast', 'lea-128/atmega128/c-os'].map(findVariant);
const FRESH_PROCESSES = 5;
const THIS_FILE = fileURLToPath(import.meta.url);

async function mapTimer(id: string): Promise<() => number> {
  const program = await loadProgram(findVariant(id));
  const request = { operation: 'encrypt', ...knownInput(program.cipher) } as const;
  return () => milliseconds(() => mapRegisters(program, request));
}

/** A visitor's first map runs before the JIT has seen any of the code, which only a new process can repeat. */
function firstCall(id: string): number {
  return Number(execFileSync(process.execPath, ['--import', 'tsx', THIS_FILE, id], { encoding: 'utf8' }));
}

export const registerMap: Subject = {
  name: 'register-map',
  title: 'mapping the registers of one LEA-128 encryption',
  async measure() {
    const warm = interleavedMedians(await Promise.all(VARIANTS.map(({ id }) => mapTimer(id))));
    const first = Array.from({ length: FRESH_PROCESSES }, () => VARIANTS.map(({ id }) => firstCall(id)));
    const limit = { unit: 'ms', goal: { under: 150 } };
    return VARIANTS.flatMap(({ style }, i) => [
      { label: `${style}: first call`, value: median(first.map((times) => times[i])), ...limit },
      { label: `${style}: warm`, value: warm[i], ...limit },
    ]);
  },
};

if (process.argv[1] === THIS_FILE) process.stdout.write(String((await mapTimer(process.argv[2]))()));

import {
  Access,
  type Device,
  FLASH_CELL,
  type InstructionKind,
  Lane,
  type Range,
  type Step,
} from '@roundscope/machine';
import type { Program } from '../program.ts';

/** Per cell, the bits that may depend on a secret. Only the status register, and copies of it, have some but not all. */
export type Taint = Uint8Array;

/** What following secrets needs to know besides the taint. */
export interface Terrain {
  device: Device;
  /** The cells of flash that hold secrets. They lie past the end of a Taint, and never change. */
  secretFlash: readonly Range[];
}

export function terrainOf({ target, prepare }: Program): Terrain {
  const secretFlash = (prepare?.tables ?? [])
    .filter(({ memory }) => memory === 'flash')
    .map(({ address, bytes }) => ({ start: FLASH_CELL + address, end: FLASH_CELL + address + bytes }));
  return { device: target.device, secretFlash };
}

export const SECRET = 0xff;

const COPYING: ReadonlySet<InstructionKind> = new Set(['move', 'load', 'store', 'stack']);

export function secretFlags(taint: Taint, { status }: Device): number {
  return taint[status.cell] | (status.bytes > 1 ? taint[status.cell + 1] << 8 : 0);
}

function secretBits(taint: Taint, cell: number, { secretFlash }: Terrain): number {
  if (cell < taint.length) return taint[cell];
  return secretFlash.some(({ start, end }) => cell >= start && cell < end) ? SECRET : 0;
}

/** The secret bits that reach the given lanes of a step. */
function reaching(taint: Taint, step: Step, lanes: number, terrain: Terrain): number {
  let bits = 0;
  for (let i = 0; i < step.count && step.access[i] < Access.Write; i++) {
    const secret = step.lanes[i] & lanes ? secretBits(taint, step.cell[i], terrain) : 0;
    if (secret === 0) continue;
    if (step.access[i] === Access.Address || !COPYING.has(step.instruction.kind)) return SECRET;
    bits |= secret;
  }
  return bits;
}

/** Whether a secret has a say in which instruction follows this step. */
export function steersBySecret(taint: Taint, step: Step, terrain: Terrain): boolean {
  const { device } = terrain;
  const { kind, flagsRead } = step.instruction;
  if (kind === 'branch' && (flagsRead & secretFlags(taint, device)) !== 0) return true;
  return reaching(taint, step, Lane.Control, terrain) !== 0;
}

/** A step's results are worked out before any is written, since it may write what it reads. */
const results: number[] = [];

/** Carries secrets from a step's inputs to its outputs. */
export function propagate(taint: Taint, step: Step, terrain: Terrain): void {
  const { device } = terrain;
  const { flagsRead, flagsWritten } = step.instruction;
  const readsSecretFlag = (flagsRead & secretFlags(taint, device)) !== 0;
  let firstWrite = 0;
  while (firstWrite < step.count && step.access[firstWrite] < Access.Write) firstWrite++;

  for (let i = firstWrite; i < step.count; i++) {
    const lanes = step.lanes[i];
    results[i - firstWrite] =
      readsSecretFlag && lanes & Lane.Value ? SECRET : reaching(taint, step, lanes, terrain);
  }
  for (let i = firstWrite; i < step.count; i++) {
    const cell = step.cell[i];
    const bits = results[i - firstWrite];
    if (step.access[i] === Access.Write) taint[cell] = bits;
    else {
      const written = flagsWritten >> (8 * (cell - device.status.cell));
      taint[cell] = bits === 0 ? taint[cell] & ~written : taint[cell] | written;
    }
  }
}

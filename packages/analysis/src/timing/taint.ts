import { Access, type Device, type InstructionKind, Lane, type Step } from '@roundscope/machine';

/** Per cell, the bits that may depend on a secret. Only the status register, and copies of it, have some but not all. */
export type Taint = Uint8Array;

export const SECRET = 0xff;

const COPYING: ReadonlySet<InstructionKind> = new Set(['move', 'load', 'store', 'stack']);

export function secretFlags(taint: Taint, { status }: Device): number {
  return taint[status.cell] | (status.bytes > 1 ? taint[status.cell + 1] << 8 : 0);
}

/** The secret bits that reach the given lanes of a step. Flash, which lies past the end of `taint`, is public. */
function reaching(taint: Taint, step: Step, lanes: number): number {
  let bits = 0;
  for (let i = 0; i < step.count && step.access[i] < Access.Write; i++) {
    if ((step.lanes[i] & lanes) === 0 || step.cell[i] >= taint.length || taint[step.cell[i]] === 0) continue;
    if (step.access[i] === Access.Address || !COPYING.has(step.instruction.kind)) return SECRET;
    bits |= taint[step.cell[i]];
  }
  return bits;
}

/** Whether a secret has a say in which instruction follows this step. */
export function steersBySecret(taint: Taint, step: Step, device: Device): boolean {
  const { kind, flagsRead } = step.instruction;
  if (kind === 'branch' && (flagsRead & secretFlags(taint, device)) !== 0) return true;
  return reaching(taint, step, Lane.Control) !== 0;
}

/** A step's results are worked out before any is written, since it may write what it reads. */
const results: number[] = [];

/** Carries secrets from a step's inputs to its outputs. */
export function propagate(taint: Taint, step: Step, device: Device): void {
  const { flagsRead, flagsWritten } = step.instruction;
  const readsSecretFlag = (flagsRead & secretFlags(taint, device)) !== 0;
  let firstWrite = 0;
  while (firstWrite < step.count && step.access[firstWrite] < Access.Write) firstWrite++;

  for (let i = firstWrite; i < step.count; i++) {
    const lanes = step.lanes[i];
    results[i - firstWrite] = readsSecretFlag && lanes & Lane.Value ? SECRET : reaching(taint, step, lanes);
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

import {
  Access,
  cellName,
  FLASH_CELL,
  type Instruction,
  Lane,
  type Machine,
  SeededRandom,
} from '@roundscope/machine';
import { describe, expect, it } from 'vitest';
import { SREG } from '../src/devices.ts';
import { instructionForms } from '../src/index.ts';
import { atmega128, load } from './programs.ts';
import { RandomSteps, runsOn } from './random-steps.ts';

interface Seen {
  instruction: Instruction;
  cycles: number;
  next: number;
  accesses: { cell: number; access: number; lanes: number; before: number; after: number }[];
}

function observe(machine: Machine): Seen {
  const seen: Seen[] = [];
  machine.step({
    step({ instruction, cycles, next, count, cell, access, lanes, before, after }) {
      const accesses = Array.from({ length: count }, (_, i) => ({
        cell: cell[i],
        access: access[i],
        lanes: lanes[i],
        before: before[i],
        after: after[i],
      }));
      seen.push({ instruction, cycles, next, accesses });
    },
  });
  return seen[0];
}

const inputs = ({ accesses }: Seen) => accesses.filter(({ access }) => access < Access.Write);
const outputs = ({ accesses }: Seen) => accesses.filter(({ access }) => access >= Access.Write);

describe.each(instructionForms.filter((form) => runsOn(atmega128, form)))('$mnemonic $operands', (form) => {
  const seed = instructionForms.indexOf(form);

  function forRandomSteps(
    check: (run: (data: Uint8Array) => Seen, data: Uint8Array, machine: Machine) => void,
  ): void {
    const source = new RandomSteps(atmega128, seed);
    for (let count = 0; count < 24; count++) {
      const step = source.next(form);
      const machine = source.machine(step);
      const run = (data: Uint8Array) => {
        machine.cells.set(data);
        machine.pc = step.pc;
        return observe(machine);
      };
      check(run, step.data, machine);
    }
  }

  it('reports every change, and costs what the table says', () => {
    forRandomSteps((run, data, machine) => {
      const seen = run(data);
      const { address, size, flagsWritten, target } = seen.instruction;
      expect([...inputs(seen), ...outputs(seen)]).toEqual(seen.accesses);
      for (const { cell, before } of seen.accesses) if (cell < FLASH_CELL) expect(before).toBe(data[cell]);
      const replayed = data.slice();
      for (const { cell, access, after } of outputs(seen)) {
        const mask = access === Access.Flags ? flagsWritten : 0xff;
        replayed[cell] = (replayed[cell] & ~mask) | (after & mask);
      }
      expect(Buffer.compare(replayed, machine.cells)).toBe(0);

      expect(seen.next).toBe(machine.pc);
      const extra = seen.cycles - form.cycles;
      if (form.kind === 'skip') expect(seen.next).toBe(address + size + 2 * extra);
      else expect(form.kind === 'branch' ? [0, 1] : [0]).toContain(extra);
      if (extra > 0 || (target !== undefined && form.cycles > 1)) expect(seen.next).toBe(target);
    });
  });

  it('depends on no cell or flag outside the lanes that it reports', () => {
    const random = new SeededRandom(seed);
    forRandomSteps((run, data) => {
      const seen = run(data);
      const { flagsRead, flagsWritten } = seen.instruction;
      /** Runs again with new junk everywhere but in the inputs of these lanes. Addresses stay, or it would fault. */
      const rerun = (lanes: number) => {
        const other = random.bytes(data.length);
        if (lanes & (Lane.Value | Lane.Control))
          other[SREG] = (other[SREG] & ~flagsRead) | (data[SREG] & flagsRead);
        for (const input of inputs(seen)) {
          if (input.lanes & lanes || input.access === Access.Address) other[input.cell] = data[input.cell];
        }
        return run(other);
      };
      expect(rerun(Lane.Control)).toMatchObject({ next: seen.next, cycles: seen.cycles });
      outputs(seen).forEach(({ cell, access, lanes, after }, index) => {
        const again = outputs(rerun(lanes))[index];
        const mask = access === Access.Flags ? flagsWritten : 0xff;
        expect([again.cell, again.after & mask]).toEqual([cell, after & mask]);
      });
    });
  });
});

describe('reports no more than an instruction uses', () => {
  const ACCESS_NAMES = ['read', 'address', 'write', 'flags'];

  it.for([
    ['eor r5, r5', 'write r5 3, flags SREG 3'],
    ['sub r5, r5', 'write r5 3, flags SREG 3'],
    ['sbc r5, r5', 'write r5 3, flags SREG 3'],
    ['lsl r5', 'read r5 3, write r5 3, flags SREG 3'],
    ['movw r2, r4', 'read r4 1, read r5 2, write r2 1, write r3 2'],
    ['adiw r24, 1', 'read r24 3, read r25 2, write r24 1, write r25 2, flags SREG 3'],
    ['ld r0, Z+', 'address r30 7, address r31 7, read r9 3, write r0 3, write r30 4, write r31 4'],
    ['lpm', 'address r30 3, address r31 3, read flash 0x0009 3, write r0 3'],
    ['in r0, 0x3f', 'read SREG 3, write r0 3'],
    [
      'push r0',
      'address SP.lo 11, address SP.hi 11, read r0 3, write 0x10ff 3, write SP.lo 8, write SP.hi 8',
    ],
    ['sbrc r3, 0', 'read r3 16'],
    ['ijmp', 'read r30 16, read r31 16'],
    ['brne 0', ''],
  ])('%s', ([source, expected]) => {
    const machine = load(source);
    machine.cells.set([9, 0], 30);
    const described = observe(machine).accesses.map(
      ({ access, cell, lanes }) => `${ACCESS_NAMES[access]} ${cellName(atmega128.device, cell)} ${lanes}`,
    );
    expect(described.join(', ')).toBe(expected);
  });
});

it('reports the byte of flash that elpm loads', () => {
  const machine = load('elpm r2, Z', atmega128);
  Object.assign(machine.cells, { 30: 1, 31: 0, 91: 1 });
  expect(observe(machine).accesses).toContainEqual(
    expect.objectContaining({ cell: FLASH_CELL + 0x1_0001, before: 0xff }),
  );
});

import { Fault, type Machine, type Observer, SeededRandom } from '@roundscope/machine';
import { expect, it } from 'vitest';
import { flagMask, SREG } from '../src/devices.ts';
import { encodeStatement, instructionForms } from '../src/index.ts';
import { assemble, atmega128, imageOf, load, wordBytes } from './programs.ts';
import { RandomSteps, runsOn } from './random-steps.ts';

const forms = instructionForms.filter(
  (form) =>
    runsOn(atmega128, form) &&
    (['arithmetic', 'logic', 'shift', 'multiply', 'branch', 'other'].includes(form.kind) ||
      ['ld', 'ldd', 'mov', 'movw', 'in'].includes(form.mnemonic)),
);

/** Just below SREG, just above it, in mid-SRAM and at the end of memory. */
const POINTERS = [0x5c, 0x60, 0x800, 0x800, 0x800, 0x10c0, 0x10fd];

function outcome(machine: Machine, seed: number, observer?: Observer) {
  const random = new SeededRandom(seed);
  machine.reset(seed);
  for (const cell of [26, 28, 30])
    machine.cells.set(wordBytes([POINTERS[random.below(POINTERS.length)]]), cell);
  let result: unknown;
  try {
    result = machine.call({
      entry: 0,
      arguments: [],
      buffers: [],
      cycleLimit: 10 + random.below(150),
      observer,
    });
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    result = [error.kind, error.address, error.message];
  }
  return { result, pc: machine.pc, cells: Buffer.from(machine.cells.subarray(0, 0x60)).toString('hex') };
}

it('runs random programs to the same state or fault as checking every instruction does', () => {
  const source = new RandomSteps(atmega128, 1);
  const random = new SeededRandom(2);
  let returns = 0;
  for (let program = 0; program < 1500; program++) {
    const words = Array.from({ length: 24 }, () => {
      const { form, values } = source.statement(forms[random.below(forms.length)]);
      return encodeStatement({
        form,
        values: form.kind === 'branch' ? [values[0], 2 * random.below(5) - 6] : values,
      });
    });
    const bytes = Uint8Array.of(...wordBytes(words.flat()), ...assemble('nop; nop; ret'));
    const machine = atmega128.createMachine(imageOf({ address: 0, bytes }));
    for (let run = 0; run < 4; run++) {
      const traced = outcome(machine, 4 * program + run, { step() {} });
      expect(outcome(machine, 4 * program + run)).toEqual(traced);
      if (!Array.isArray(traced.result)) returns++;
    }
  }
  expect(returns).toBeGreaterThan(1000);
});

it('shows the corrected half-carry to a load from SREG between two additions', () => {
  const machine = load('ldi r18, 8; movw r30, r24; rjmp 0; lsl r18; ld r0, Z; lsl r18; ret');
  for (let run = 0; run < 2; run++) {
    machine.call({ entry: 0, arguments: [SREG], buffers: [] });
    expect(machine.cells[0] & flagMask('HSVNZC')).toBe(flagMask('H'));
  }
});

import { avrInstruction, CPU } from 'avr8js';
import { describe, expect, it } from 'vitest';
import { flagMask, SREG } from '../src/devices.ts';
import { assemble, atmega128, attiny45, faultOf, load } from './programs.ts';

/** One instruction on our machine and on bare avr8js. The bare result shows that the correction is still needed. */
function stepBoth(source: string, cells: Record<number, number>, target = atmega128) {
  const machine = load(source, target);
  machine.cells[SREG] = 0;
  Object.assign(machine.cells, cells);
  const flash = new Uint16Array(2048);
  flash.set(new Uint16Array(assemble(source).buffer));
  const bare = new CPU(flash);
  bare.data.set(machine.cells);
  avrInstruction(bare);
  const cycles = machine.step();
  return { machine, cycles, bare };
}

describe('flags that avr8js gets wrong', () => {
  it.for([
    ['add r16, r17', 0x08, 0x08, '', 'H'],
    ['add r16, r17', 0x01, 0x01, '', ''],
    ['adc r16, r17', 0x08, 0x08, '', 'H'],
    ['sub r16, r17', 0x10, 0x08, '', 'H'],
    ['subi r16, 8', 0x10, 0, '', 'H'],
    ['sbc r16, r17', 0x12, 0x00, 'C', ''],
    ['sbci r16, 8', 0x10, 0, '', 'H'],
    ['cp r16, r17', 0x10, 0x08, '', 'H'],
    ['cpc r16, r17', 0x10, 0x08, '', 'H'],
    ['cpi r16, 8', 0x10, 0, '', 'H'],
    ['neg r16', 0x08, 0, '', 'HSNC'],
    ['sbc r16, r17', 0x00, 0xff, 'ZC', 'HZC'],
    ['sbci r16, 255', 0x00, 0, 'ZC', 'HZC'],
    ['cpc r16, r17', 0x00, 0xff, 'ZC', 'HZC'],
    ['neg r16', 0x80, 0, '', 'VNC'],
    ['sbiw r24, 2', 0, 0, 'H', 'H'],
    ['fmulsu r16, r17', 0x00, 0x40, '', 'Z'],
    ['fmulsu r16, r17', 0x01, 0x40, '', ''],
  ] as const)('%s on %i and %i, with flags "%s", leaves "%s"', ([source, r16, r17, before, after]) => {
    const { machine, bare } = stepBoth(source, { 16: r16, 17: r17, 24: 4, 25: 0, [SREG]: flagMask(before) });
    expect(machine.cells[SREG]).toBe(flagMask(after));
    expect(bare.SREG).not.toBe(flagMask(after));
  });
});

it('charges cbi two cycles', () => {
  const { cycles, bare } = stepBoth('cbi 0x18, 0', {});
  expect([cycles, bare.cycles]).toEqual([2, 1]);
});

it.for(['rjmp -6', 'rcall -6', 'brcc -6'])('wraps %s back past address 0', (source) => {
  const { machine, bare } = stepBoth(source, {}, attiny45);
  expect([machine.pc, 2 * bare.pc]).toEqual([0xffc, -4]);
});

it("puts the ATtiny45's SRAM at 0x60 to 0x15f", () => {
  const machine = load('sts 0x60, r0; sts 0x15f, r0; sts 0x160, r0', attiny45);
  machine.cells[0] = 7;
  machine.step();
  machine.step();
  expect([machine.cells[0x60], machine.cells[0x15f]]).toEqual([7, 7]);
  expect(faultOf(() => machine.step()).kind).toBe('outside-memory');
});

describe('what avr8js would let pass', () => {
  it.for([
    ['0xffff', 'illegal-opcode', '0xffff is not an instruction.'],
    ['0x0001', 'illegal-opcode', '0x0001 is not an instruction.'],
    ['break', 'unsupported-instruction', 'break cannot run here'],
    ['sleep', 'unsupported-instruction', 'sleep cannot run here'],
    ['spm', 'unsupported-instruction', 'spm cannot run here'],
    ['mul r0, r1', 'unsupported-instruction', 'The ATtiny45 has no mul instruction.'],
    ['call 0', 'unsupported-instruction', 'The ATtiny45 has no call instruction.'],
    ['elpm', 'unsupported-instruction', 'The ATtiny45 has no elpm instruction.'],
    ['xch Z, r0', 'unsupported-instruction', 'The ATtiny45 has no xch instruction.'],
    ['ld r26, X+', 'unsupported-instruction', 'The result of ld r26, X+ is undefined'],
    ['st -Y, r29', 'unsupported-instruction', 'The result of st -Y, r29 is undefined'],
    ['lpm r31, Z+', 'unsupported-instruction', 'The result of lpm r31, Z+ is undefined'],
    [
      'lds r0, 0x160',
      'outside-memory',
      "A read at 0x0160 is outside the ATtiny45's data memory, which ends at 0x015f.",
    ],
    ['st Z, r0', 'outside-memory', 'A write at 0xfff0'],
    ['ldd r0, Z+32', 'outside-memory', 'A read at 0x10010'],
    ['ld r0, -X', 'outside-memory', 'A read at 0xffff'],
    ['pop r0', 'outside-memory', 'A read at 0x0160'],
    ['ret', 'outside-memory', 'A read at 0x0160'],
    ['lpm', 'outside-memory', "A read at 0xfff0 is outside the ATtiny45's flash, which ends at 0x0fff."],
  ])('stops at %s', ([source, kind, message]) => {
    const machine = load(source, attiny45);
    Object.assign(machine.cells, { 26: 0, 27: 0, 30: 0xf0, 31: 0xff });
    const before = machine.cells.slice();
    expect(faultOf(() => machine.step())).toEqual({
      kind,
      address: 0,
      message: expect.stringContaining(message),
    });
    expect(machine.cells).toEqual(before);
  });
});

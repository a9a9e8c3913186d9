import { type Call, cellsAfter, InputError, type Machine, Recorder } from '@roundscope/machine';
import { describe, expect, it } from 'vitest';
import { SREG } from '../src/devices.ts';
import { avrTargets } from '../src/index.ts';
import { atmega128, atmega328p, attiny45, faultOf, imageOf, load } from './programs.ts';

const withStatics = {
  statics: { start: 0x100, end: 0x104 },
  data: [{ address: 0x100, bytes: Uint8Array.of(1, 2) }],
};
const block = { name: 'the block', start: 0x110, end: 0x120, writable: true };
const keys = { name: 'the round keys', start: 0x140, end: 0x180, writable: false };
const CALL: Call = { entry: 0, arguments: [block.start, keys.start], buffers: [block, keys] };

const routine = (source: string): Machine => load(source, atmega128, withStatics);

/** Moves SP as avr-gcc does: high byte first, with SREG restored in between. */
const moveStack = (bytes: number) =>
  `in r26, 0x3d; in r27, 0x3e; subi r26, ${-bytes & 0xff}; sbci r27, ${(-bytes >> 8) & 0xff};` +
  'in r0, 0x3f; cli; out 0x3e, r27; out 0x3f, r0; out 0x3d, r26';

describe('a call', () => {
  it.for(avrTargets)('passes arguments and counts the return on the $device.name', (target) => {
    const machine = load('ret', target);
    const result = machine.call({ entry: 0, arguments: [0x0102, 0x0304, 0x0506], buffers: [] });
    expect(result).toEqual({ cycles: 4, stackBytes: 2, clobbered: [] });
    expect([...machine.cells.subarray(20, 26), machine.cells[1]]).toEqual([6, 5, 4, 3, 2, 1, 0]);
  });

  it('names the registers that the ABI protects and that changed', () => {
    const machine = routine('inc r0; inc r1; inc r2; inc r17; inc r18; inc r28; inc r30; ret');
    expect(machine.call(CALL).clobbered).toEqual(['r1', 'r2', 'r17', 'r28']);
  });

  it.for([
    ['its block', 'movw r30, r24; std Z+15, r0; ret'],
    ['its static data', 'sts 0x103, r0; ret'],
    [
      'registers and SREG through a pointer',
      'ldi r30, 0x1f; ldi r31, 0; st -Z, r1; ldi r30, 0x5f; st Z, r1; ret',
    ],
    ['a named peripheral', 'sbi 0x18, 0; sts 0x65, r0; ret'],
    ['what it has pushed', 'push r0; sts 0x10fd, r1; pop r0; ret'],
  ])('may write to %s', ([, source]) => {
    expect(routine(source).call(CALL).clobbered).toEqual([]);
  });

  it.for([
    ['pushes and a nested call', 'push r0; rcall 4; pop r0; ret; push r0; pop r0; ret', 6],
    ['a frame made by rcall', 'rcall 0; pop r0; pop r0; ret', 4],
    ['a return used as a jump', 'ldi r30, 4; push r30; push r1; ret; ret', 4],
    ['a jump used as a return', 'pop r31; pop r30; ijmp', 2],
    ['a frame', `${moveStack(-20)}; ${moveStack(20)}; ret`, 22],
    [
      'two frames, the second across a page',
      `${moveStack(-250)}; ${moveStack(-10)}; ${moveStack(260)}; ret`,
      262,
    ],
    [
      'a frame made with SPL alone',
      'in r26, 0x3d; subi r26, 9; out 0x3d, r26; subi r26, 247; out 0x3d, r26; ret',
      11,
    ],
    [
      'such a frame in use',
      'ldi r26, 0xf0; out 0x3d, r26; sts 0x10f1, r0; ldi r26, 0xfd; out 0x3d, r26; ret',
      15,
    ],
  ] as const)('measures the stack with %s', ([, source, stackBytes]) => {
    expect(routine(source).call(CALL).stackBytes).toBe(stackBytes);
  });

  it('ignores a half-written SP that points into a buffer', () => {
    // From 0x0208 to 0x01f0 by way of 0x0108.
    const source = `${moveStack(0x208 - 0x10fd)}; ${moveStack(-0x18)}; ${moveStack(0x10fd - 0x1f0)}; ret`;
    expect(routine(source).call(CALL).stackBytes).toBe(0x10ff - 0x1f0);
  });

  it('may use exactly its cycle limit', () => {
    expect(routine('nop; ret').call({ ...CALL, cycleLimit: 5 }).cycles).toBe(5);
    expect(faultOf(() => routine('nop; ret').call({ ...CALL, cycleLimit: 4 })).kind).toBe('cycle-limit');
  });

  it('records a run that replays to the same cells', () => {
    const machine = routine('movw r30, r24; ld r0, Z; com r0; st Z+, r0; rcall 0; pop r0; pop r0; ret');
    const recorder = new Recorder();
    const { cycles } = machine.call({ ...CALL, observer: recorder });
    const recording = recorder.finish();
    expect([recording.steps, recording.cycle[recording.steps]]).toEqual([8, cycles]);
    expect(cellsAfter(recording, recording.steps)).toEqual(machine.cells);
  });
});

describe.each([
  ['untraced', undefined],
  ['traced', { step() {} }],
])('a fault, %s', (_, observer) => {
  it.for([
    ['movw r30, r24; std Z+16, r0', 'stray-write', 2, '1 byte past the end of the block'],
    ['movw r30, r24; st -Z, r0', 'stray-write', 2, '1 byte before the start of the block'],
    [
      'movw r30, r22; std Z+3, r0',
      'stray-write',
      2,
      'byte 3 of the round keys, which the routine may only read',
    ],
    ['sts 0x10fd, r0', 'stray-write', 0, '1 byte before the start of the stack'],
    ['push r0; pop r0; sts 0x10fd, r0', 'stray-write', 4, '1 byte before the start of the stack'],
    ['sts 0x10fe, r0', 'stray-write', 0, "the routine's return address"],
    ['ldi r30, 0x38; ldi r31, 0; st Z, r0', 'stray-write', 4, 'A write at 0x0038 is outside'],
    ['nop; rcall -2', 'stack-overflow', 2, 'The stack grew to 3970 bytes and ran into the round keys.'],
    [moveStack(-4000), 'stack-overflow', 16, 'The stack grew to 4002 bytes'],
    ['out 0x3e, r1; ret', 'stack-overflow', 0, 'ran into the round keys'],
    ['push r1; ret', 'bad-return', 2, '1 byte more went onto the stack than came off it'],
    ['push r24; push r24; ret', 'bad-return', 4, '2 bytes more went onto the stack'],
    ['pop r0; ret', 'bad-return', 2, '1 byte more came off the stack'],
    ['pop r0; push r1; ret', 'bad-return', 4, 'The return address was changed'],
    ['nop; nop', 'outside-code', 2, 'Execution reached 0x0004, where no instruction is loaded.'],
    ['rjmp 100; ret', 'outside-code', 0, 'Execution reached 0x0066'],
    ['nop; 0x9000', 'outside-code', 2, 'Execution reached 0x0004'],
    ['nop; 0xffff', 'illegal-opcode', 2, '0xffff'],
    ['movw r30, r24; ld r0, Z+; rjmp -4', 'outside-memory', 2, 'A read at 0x1100'],
    ['nop; nop; rjmp -2; ret', 'cycle-limit', 4, 'after 50,000 cycles'],
  ] as const)('%s: %s', ([source, kind, address, message]) => {
    const machine = routine(source);
    const expected = { kind, address, message: expect.stringContaining(message) };
    // Twice, because a fault must leave the machine usable, and code that has run once takes a faster path.
    for (let run = 0; run < 2; run++) {
      expect(faultOf(() => machine.call({ ...CALL, cycleLimit: 50_000, observer }))).toEqual(expected);
    }
  });
});

it('names the static data, or the start of SRAM, when the stack runs into that', () => {
  const bare = { ...CALL, buffers: [] };
  expect(faultOf(() => routine('rcall -2').call(bare)).message).toContain('the static data');
  expect(faultOf(() => load('rcall -2', attiny45).call(bare)).message).toContain('the start of SRAM');
});

it('refuses an entry that is odd or holds no code', () => {
  for (const entry of [1, 2, 0x4_0000]) {
    expect(faultOf(() => routine('ret').call({ ...CALL, entry }))).toMatchObject({
      kind: 'outside-code',
      address: entry,
    });
  }
});

it('refuses elpm only on the devices that lack it', () => {
  expect(load('elpm', atmega128).step()).toBe(3);
  expect(faultOf(() => load('elpm', atmega328p).step()).message).toBe(
    'The ATmega328P has no elpm instruction.',
  );
});

describe('reset', () => {
  it('starts every run with the same seed alike, whatever ran before', () => {
    const machine = routine('sts 0x100, r24; sts 0x103, r24; out 0x3b, r25; sei; ret');
    machine.reset(7);
    const first = machine.cells.slice();
    machine.call(CALL);
    machine.reset(7);
    expect(machine.cells).toEqual(first);
    expect([...first.subarray(0x100, 0x104)]).toEqual([1, 2, 0, 0]);
  });

  it('varies every register, arithmetic flag and free byte of SRAM with the seed', () => {
    const machine = routine('ret');
    const first = machine.cells.slice();
    const varied = new Uint8Array(first.length);
    for (let seed = 1; seed <= 16; seed++) {
      machine.reset(seed);
      for (let cell = 0; cell < first.length; cell++) varied[cell] |= machine.cells[cell] ^ first[cell];
    }
    expect([...varied.subarray(0, 32), ...varied.subarray(0x104)]).not.toContain(0);
    expect(varied[SREG]).toBe(0x7f);
  });
});

it('refuses an image that does not fit the device', () => {
  const tooLong = () => attiny45.createMachine(imageOf({ address: 0, bytes: new Uint8Array(0x1002) }));
  expect(tooLong).toThrow(InputError);
  expect(tooLong).toThrow("The program takes 0x0000–0x1001, but the ATtiny45's flash is 0x0000–0x0fff.");
  expect(() => load('ret', attiny45, { statics: { start: 0x60, end: 0x161 } })).toThrow(
    'The static data takes',
  );
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { avrTargets } from '@roundscope/avr-runner';
import { type Image, Recorder, SeededRandom } from '@roundscope/machine';
import { describe, expect, it } from 'vitest';
import { runTool, withTempDir } from './native.ts';
import { simavrCall, simavrRun } from './simavr/simavr.ts';

const BLOCK_BYTES = 16;

/** Compiler output that cipher code seldom has: a stack frame, recursion, a call through a pointer, libgcc's arithmetic. */
const PROGRAM = `
#include <avr/pgmspace.h>
#include <stdint.h>

static const uint8_t table[8] PROGMEM = {3, 1, 4, 1, 5, 9, 2, 6};

static __attribute__((noinline)) uint32_t fold(const volatile uint8_t *bytes, uint8_t count) {
  return count ? fold(bytes + 1, count - 1) * 40503 % 65521 + bytes[0] : 1;
}

void scramble(uint8_t *block) {
  volatile uint8_t frame[70];
  uint32_t (*volatile indirect)(const volatile uint8_t *, uint8_t) = fold;
  for (uint8_t i = 0; i < 70; i++) frame[i] = block[i & 15] + pgm_read_byte(&table[block[i & 7] & 7]);
  for (uint8_t i = 0; i < 16; i++) block[i] = indirect(frame + 4 * i, 4) >> (block[i] & 7);
}

uint8_t result[16];

int main(void) {
  for (uint8_t i = 0; i < 16; i++) result[i] = i;
  scramble(result);
  __asm__ volatile("cli\\n sleep");
}
`;

describe.each(avrTargets)('compiled C on the $device.name', ({ device, createMachine }) => {
  const built = withTempDir((directory) => {
    const elf = join(directory, 'program.elf');
    const binary = join(directory, 'program.bin');
    runTool('avr-gcc', [`-mmcu=${device.id}`, '-std=c11', '-Os', '-xc', '-', '-o', elf], { input: PROGRAM });
    runTool('avr-objcopy', ['-O', 'binary', elf, binary]);
    const [entry] = /\w+(?= T scramble)/.exec(runTool('avr-nm', [elf]).toString()) ?? [''];
    return {
      flash: [{ address: 0, bytes: new Uint8Array(readFileSync(binary)) }],
      entry: Number.parseInt(entry, 16),
      result: simavrRun(device, elf).read('result', BLOCK_BYTES),
    };
  });
  const { flash, entry } = built;
  const start = device.sram.start;
  const end = start + BLOCK_BYTES;
  const image: Image = { flash, data: [], statics: { start, end: start }, symbols: [], pieces: [] };

  function scramble(block: Uint8Array, observer?: Recorder) {
    const machine = createMachine(image);
    machine.cells.set(block, start);
    const buffers = [{ name: 'the block', start, end, writable: true }];
    const { cycles, clobbered } = machine.call({ entry, arguments: [start], buffers, observer });
    return { cycles, clobbered, block: machine.cells.slice(start, end) };
  }

  it("gives simavr's answer in simavr's cycles, traced or not", () => {
    const random = new SeededRandom(1);
    for (let run = 0; run < 8; run++) {
      const bytes = random.bytes(BLOCK_BYTES);
      const { cycles, data } = simavrCall(device, {
        flash,
        entry,
        ram: [{ address: start, bytes }],
        arguments: [start],
      });
      const expected = { cycles, clobbered: [], block: data.slice(start, end) };
      expect(scramble(bytes)).toEqual(expected);
      expect(scramble(bytes, new Recorder())).toEqual(expected);
    }
  });

  it('gives what the whole program leaves in memory', () => {
    expect(scramble(Uint8Array.from({ length: BLOCK_BYTES }, (_, i) => i)).block).toEqual(built.result);
  });
});

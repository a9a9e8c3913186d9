import { expect, test } from 'vitest';
import { checkProject, findVariant, loadProgram, loadSources, projectOf } from '../src/index.ts';

const variant = findVariant('lea-128/msp430f1611/fast');
const [main, ...includes] = await loadSources(variant);
const original = await loadProgram(variant);

/** Judges LEA with lines put in once the block is loaded into r4–r11. */
async function afterLoad(lines) {
  const text = main.text.replace('    begin_block\n', (line) => `${line}${lines.join('\n')}\n`);
  const { verdict } = await checkProject(projectOf(variant, [{ ...main, text }, ...includes]), { original });
  const lineOf = (site) => text.split('\n')[site.line - 1];
  return verdict.findings.map(
    ({ severity, kind, site, message }) => `${severity} ${kind} | ${lineOf(site)} | ${message}`,
  );
}

test.each([
  [['nop'], []],
  [['bit #1, r4', 'jz 9f', 'nop', '9:'], [/^error timing \| jz 9f \|/]],
  [['bit #1, r4', 'jz 8f', 'jmp 9f', '8: nop', 'nop', '9:'], [/^warning timing \| jz 8f \|/]],
  [['mov r4, r15', 'and #2, r15', 'add r15, pc', 'nop'], [/^error timing \| add r15, pc \|/]],
  [['dint'], [/^warning abi \| dint \| .* interrupts disabled/]],
  [['mov &0x1101, r15'], [/^error fault \| mov &0x1101, r15 \| .*odd/]],
  [['mov &0x3a00, r15'], [/^error fault \| mov &0x3a00, r15 \| .*outside/]],
])('on the MSP430, the verdict on %j', async (lines, patterns) => {
  expect(await afterLoad(lines)).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
});

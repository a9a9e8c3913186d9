import type { Origin, SourceFile } from '@roundscope/assembler';
import { formatAddress, formatInstruction, type Image, programFlash, type Target } from '@roundscope/machine';
import { reachedPieces } from '../footprint.ts';
import { byteHex } from '../hex.ts';

const BYTES_PER_LINE = 8;

/** Source to read and step through, for an image that has none. What the entries do not lead to is shown as bytes. */
export function disassemble(
  { device, instructionSet }: Target,
  image: Image,
  entries: readonly number[],
  name: string,
): { file: SourceFile; origins: Origin[] } {
  const flash = programFlash(device, image);
  const code = new Set(entries);
  const labels = new Map<number, string>();
  for (const address of code) {
    const instruction = instructionSet.decode(flash, address);
    if (!instruction) continue;
    const { kind, target, size } = instruction;
    if (kind !== 'jump' && kind !== 'return') code.add(address + size);
    if (target === undefined) continue;
    code.add(target);
    if (kind !== 'skip') labels.set(target, `.L${formatAddress(target).slice(2)}`);
  }

  const pieces = reachedPieces(image, entries).filter(({ kind }) => kind === 'flash');
  for (const piece of pieces) labels.set(piece.address, piece.name);
  const lines: string[] = [];
  const origins: Origin[] = [];
  let listed = 0;
  for (const piece of pieces.toSorted((left, right) => left.address - right.address)) {
    const end = piece.address + piece.size;
    // The byte that the linker left after a table of odd size belongs to no piece.
    if (listed % 2 === 1 && piece.address % 2 === 0) {
      lines.push('    .balign 2');
      listed++;
    }
    listed += piece.size;
    for (let address = piece.address; address < end; ) {
      if (labels.has(address)) lines.push(`${labels.get(address)}:`);
      const instruction = code.has(address) ? instructionSet.decode(flash, address) : null;
      let size = instruction?.size ?? 1;
      while (!instruction && size < BYTES_PER_LINE && address + size < end && !code.has(address + size))
        size++;

      const { target = -1 } = instruction ?? {};
      const text = instruction
        ? formatInstruction(instruction).replace(
            formatAddress(target),
            (number) => labels.get(target) ?? number,
          )
        : `.byte ${Array.from(flash.subarray(address, address + size), (byte) => `0x${byteHex(byte)}`).join(', ')}`;
      lines.push(
        `    ${text.replace(/^\S+ /, (word) => word.padEnd(8)).padEnd(31)} ; ${formatAddress(address)}`,
      );
      const site = { file: name, line: lines.length, column: 5, length: text.length };
      origins.push({ address, size, kind: instruction ? 'instruction' : 'data', site });
      address += size;
    }
    lines.push('');
  }
  return { file: { name, text: lines.join('\n') }, origins };
}

/** Gives every section its address, as a linker script would. */
import type { OutputSection } from './dialect.ts';
import type { Job } from './job.ts';
import { alignUp, emptySection, type Section } from './section.ts';
import { counted, SourceError } from './source-error.ts';

export interface PlacedOutput {
  name: string;
  kind: OutputSection['kind'];
  address: number;
  /** Where its bytes lie in flash. */
  loadAddress: number;
  size: number;
  members: Section[];
}

/** Sections that no chip holds. */
const DISCARDED = /^\.(debug|comment|note|stab)/;

function alignedFor(members: readonly Section[], from: number): number {
  return members.reduce((at, { alignment }) => alignUp(at, alignment), from);
}

function place(
  { name, kind, steps }: OutputSection,
  waiting: Set<Section>,
  from: number,
  marks: Map<string, Section>,
  aligned: boolean,
) {
  const taken = steps.map((step) =>
    'take' in step
      ? [...waiting].filter((section) => step.take.test(section.name) && waiting.delete(section))
      : [],
  );
  const members = taken.flat();
  const address = aligned ? alignedFor(members, from) : from;
  let at = address;
  for (const [i, step] of steps.entries()) {
    if ('align' in step) at = alignUp(at, step.align);
    if ('mark' in step) marks.set(step.mark, { ...emptySection(name), address: at });
    for (const section of taken[i]) {
      section.address = alignUp(at, section.alignment);
      at = section.address + section.size;
    }
  }
  return { name, kind, address, loadAddress: address, size: at - address, members };
}

/** Code in a section that the script does not name follows the rest of the code. */
function withStrayCode(outputs: readonly OutputSection[], sections: readonly Section[]): OutputSection[] {
  const steps = outputs.flatMap((output) => output.steps);
  const isStray = ({ name, executable, size }: Section) =>
    executable && size > 0 && !steps.some((step) => 'take' in step && step.take.test(name));
  const strays = [...new Set(sections.filter(isStray).map(({ name }) => name))].map(
    (name): OutputSection => ({
      name,
      kind: 'flash',
      steps: [{ take: new RegExp(`^${name.replaceAll('.', '\\.')}$`) }],
    }),
  );
  return outputs.toSpliced(outputs.findIndex(({ kind }) => kind === 'flash') + 1, 0, ...strays);
}

/** Points at the first statement that lies past the end. */
function requireFit(
  job: Job,
  outputs: PlacedOutput[],
  memory: 'flash' | 'RAM',
  start: number,
  end: number,
): void {
  const baseOf = (output: PlacedOutput) => (memory === 'flash' ? output.loadAddress : output.address);
  const reached = outputs.reduce(
    (most, output) => (output.size > 0 ? Math.max(most, baseOf(output) + output.size) : most),
    start,
  );
  if (reached <= end) return;
  const culprit = outputs
    .flatMap((output) =>
      output.members.flatMap(({ address = 0, items }) =>
        items.filter(
          ({ offset, encoding }) => baseOf(output) + address - output.address + offset + encoding.size > end,
        ),
      ),
    )
    .at(0);
  const has = `the ${job.dialect.device.name} has ${counted(end - start, 'byte')}`;
  job.reporter.error(
    new SourceError(`The program needs ${counted(reached - start, 'byte')} of ${memory}, but ${has}.`),
    culprit?.site ?? null,
  );
}

/** `marks` holds an empty section at each symbol that the script defines. */
export function layOut(job: Job, sections: readonly Section[]) {
  const { layout, device } = job.dialect;
  const waiting = new Set(sections);
  const marks = new Map<string, Section>();
  const ramStart = device.sram.start + layout.ramOffset;
  let [flashEnd, ramEnd] = [device.flash.start, ramStart];
  const outputs = withStrayCode(layout.outputs, sections).map((output): PlacedOutput => {
    const aligned = layout.alignsEveryOutput || output.kind !== 'bss';
    const placed = place(output, waiting, output.kind === 'flash' ? flashEnd : ramEnd, marks, aligned);
    if (output.kind === 'data')
      placed.loadAddress = layout.alignsEveryOutput ? alignedFor(placed.members, flashEnd) : flashEnd;
    if (output.kind !== 'bss') flashEnd = placed.loadAddress + placed.size;
    if (output.kind !== 'flash') ramEnd = placed.address + placed.size;
    return placed;
  });

  for (const { name, items } of waiting) {
    if (items.length === 0 || DISCARDED.test(name)) continue;
    const homes = '.text for flash, .data for RAM, or .bss for zeroed RAM';
    job.reporter.error(
      new SourceError(`The section ${name} has no place in memory. Start its name with ${homes}.`),
      items[0].site,
    );
  }
  requireFit(
    job,
    outputs.filter(({ kind }) => kind !== 'bss'),
    'flash',
    device.flash.start,
    device.flash.end,
  );
  requireFit(
    job,
    outputs.filter(({ kind }) => kind !== 'flash'),
    'RAM',
    ramStart,
    device.sram.end + layout.ramOffset,
  );
  return { outputs, marks };
}

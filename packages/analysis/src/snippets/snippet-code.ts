import type { Assembly, Site } from '@roundscope/assembler';
import { Fault, type Image, type Machine, programFlash, type Target } from '@roundscope/machine';

/** Low enough that an endless loop is answered between two keystrokes. */
export const SNIPPET_CYCLE_LIMIT = 100_000;

export interface SnippetFault {
  message: string;
  site: Site | null;
}

export interface Execution {
  /** Up to the fault, if there was one. */
  cycles: number;
  fault: SnippetFault | null;
}

/** An assembled snippet on a machine of its own. Its code runs from its first instruction through its last. */
export class SnippetCode {
  readonly target: Target;
  readonly image: Image;
  readonly machine: Machine;
  private readonly origins: Assembly['origins'];
  private readonly entry: number;
  /** After the last instruction, and after any table that the code jumps over to finish. */
  private readonly ends: number[];

  constructor(target: Target, image: Image, origins: Assembly['origins']) {
    this.target = target;
    this.image = image;
    this.origins = origins;
    this.machine = target.createMachine(image);
    const instructions = origins.filter(({ kind }) => kind === 'instruction');
    this.entry = instructions.at(0)?.address ?? target.device.flash.start;
    const last = instructions.length > 0 ? [...instructions.slice(-1), ...origins.slice(-1)] : [];
    this.ends = last.map(({ address, size }) => address + size);
  }

  get bytes(): number {
    return this.image.flash.reduce((sum, { bytes }) => sum + bytes.length, 0);
  }

  /** Runs from whatever the machine's cells hold. */
  execute(cycleLimit: number): Execution {
    const { machine, ends } = this;
    let cycles = 0;
    if (ends.length === 0) return { cycles, fault: null };
    machine.pc = this.entry;
    let previous = this.entry;
    try {
      while (!ends.includes(machine.pc)) {
        const address = machine.pc;
        cycles += machine.step();
        previous = address;
        if (cycles <= cycleLimit) continue;
        const message = `The snippet had not ended after ${cycleLimit.toLocaleString('en-US')} cycles. It may be in an endless loop.`;
        return { cycles, fault: { message, site: this.siteAt(address) } };
      }
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      // Where nothing is loaded there is no line, so the blame goes to the instruction that led there.
      return { cycles, fault: this.explain(error, this.siteAt(error.address) ? error.address : previous) };
    }
    return { cycles, fault: null };
  }

  private explain(fault: Fault, address: number): SnippetFault {
    const { device, instructionSet } = this.target;
    const returned = instructionSet.decode(programFlash(device, this.image), address)?.kind === 'return';
    const message = returned
      ? 'There is no caller to return to. A snippet ends by running past its last line.'
      : fault.message;
    return { message, site: this.siteAt(address) };
  }

  private siteAt(at: number): Site | null {
    return this.origins.find(({ address, size }) => at >= address && at < address + size)?.site ?? null;
  }
}

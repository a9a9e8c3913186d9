import { Access, type Instruction, type Observer, type Step } from '@roundscope/machine';
import type { Program } from '../program.ts';
import { ArmRunner, type Arms, depthChange, isConditional } from './arms.ts';
import { Joins } from './joins.ts';
import { propagate, SECRET, steersBySecret, type Taint, type Terrain, terrainOf } from './taint.ts';

export interface SecretBranch {
  instruction: Instruction;
  /** When the run was there; undefined if only a forced arm leads to it. */
  time?: number;
  /** The worst that its arms were found to be; null if they could not be followed. */
  arms: Pick<Arms, 'fewest' | 'most' | 'loops'> | null;
}

/** A secret branch whose arms have yet to meet. */
interface Region {
  branch: number;
  join: number;
  depth: number;
  /** What becomes secret when they do. */
  taint: Taint;
  /** Whether that is known in advance. If not, it is all that gets written on the way. */
  foreseen: boolean;
}

export function isBalanced({ arms }: Pick<SecretBranch, 'arms'>): boolean {
  return arms !== null && !arms.loops && arms.fewest === arms.most;
}

/** Follows secrets through one run, and collects the instructions at which they choose the path. */
export class SecretTracker implements Observer {
  readonly branches = new Map<number, SecretBranch>();
  readonly taint: Taint;
  private readonly program: Program;
  private readonly terrain: Terrain;
  private cells: Uint8Array = new Uint8Array(0);
  /** Most code has no secret branch, and never needs these. */
  private tools?: { joins: Joins; runner: ArmRunner };
  private readonly regions: Region[] = [];
  private time = 0;
  private depth = 0;

  constructor(program: Program, taint: Taint) {
    this.program = program;
    this.terrain = terrainOf(program);
    this.taint = taint;
  }

  start(cells: Uint8Array): void {
    this.cells = cells;
  }

  step(step: Step): void {
    if (steersBySecret(this.taint, step, this.terrain)) this.enter(step.instruction);
    propagate(this.taint, step, this.terrain);
    this.depth += depthChange(step.instruction);
    if (this.regions.length > 0) this.advanceRegions(step);
    this.time++;
  }

  private enter(instruction: Instruction): void {
    const { address } = instruction;
    const { program, time, depth, taint } = this;
    this.tools ??= { joins: new Joins(program), runner: new ArmRunner(program) };
    const join = instruction.kind === 'call' ? address + instruction.size : this.tools.joins.after(address);
    const known = this.branches.get(address);
    const settled = known?.time !== undefined && !isBalanced(known);
    const arms =
      isConditional(instruction) && !(settled && known.arms === null)
        ? this.tools.runner.run(address, join, this.cells, taint)
        : null;
    if (known?.time === undefined || (!settled && !isBalanced({ arms }))) {
      this.branches.set(address, { instruction, time, arms });
    }
    for (const inner of arms?.inner ?? []) {
      if (!this.branches.has(inner.address)) this.branches.set(inner.address, { instruction: inner, arms });
    }
    if (this.regions.some((region) => region.branch === address && region.depth === depth)) return;
    const foreseen = arms !== null && !arms.loops;
    this.regions.push({
      branch: address,
      join,
      depth,
      foreseen,
      taint: arms?.taint ?? new Uint8Array(taint.length),
    });
  }

  private advanceRegions(step: Step): void {
    const { taint, depth, regions } = this;
    const { stackPointer } = this.program.target.device;
    for (let index = regions.length - 1; index >= 0; index--) {
      const region = regions[index];
      for (let i = 0; i < step.count && !region.foreseen; i++) {
        if (step.access[i] >= Access.Write) region.taint[step.cell[i]] = SECRET;
      }
      const met = step.next === region.join || (region.foreseen && step.next === region.branch);
      if (depth > region.depth || (depth === region.depth && !met)) continue;
      // Arms that left the stack uneven would fault, and a secret stack pointer would make every return a finding.
      region.taint.fill(0, stackPointer.cell, stackPointer.cell + stackPointer.bytes);
      for (let cell = 0; cell < taint.length; cell++) taint[cell] |= region.taint[cell];
      regions.splice(index, 1);
    }
  }
}

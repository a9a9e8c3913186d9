import type { Flow } from '@roundscope/cipher-core';
import { Access, type Device, isRegisterCell, type Range, type Recording } from '@roundscope/machine';
import { align } from './align.ts';
import { CONSTANT, type Dictionary, fingerprint } from './fingerprint.ts';
import type { Holding, HoldingKind } from './register-map.ts';

/** Steps through one recording, keeping its cells as they were at the time reached. */
class Replay {
  readonly cells: Uint8Array;
  private readonly recording: Recording;
  private time = 0;

  constructor(recording: Recording) {
    this.recording = recording;
    this.cells = recording.initial.slice();
  }

  advance(time: number, written: (cell: number) => void): void {
    const { firstAccess, access, cell, after } = this.recording;
    for (let i = firstAccess[this.time]; i < firstAccess[time]; i++) {
      if (access[i] !== Access.Write) continue;
      this.cells[cell[i]] = after[i];
      written(cell[i]);
    }
    this.time = time;
  }
}

function kindsOfNames(flow: Flow, { names }: Dictionary): HoldingKind[] {
  return names.map((bytes) => {
    const has = (role: string) => bytes.some(({ value }) => flow.values[value].role === role);
    return has('state') ? 'state' : has('key') ? 'key' : 'temporary';
  });
}

/** A byte that forms an address is a pointer, and so are the constants that it was made from. */
function markPointers(lead: Recording, touched: (Holding | undefined)[]): void {
  const { firstAccess, access, lanes } = lead;
  for (let step = lead.steps - 1; step >= 0; step--) {
    let pointerLanes = 0;
    for (let i = firstAccess[step + 1] - 1; i >= firstAccess[step]; i--) {
      const holding = touched[i];
      if (!holding || holding.name >= 0) continue;
      if (access[i] === Access.Write) {
        if (holding.kind === 'pointer') pointerLanes |= lanes[i];
      } else if (access[i] === Access.Address || (holding.kind === 'constant' && lanes[i] & pointerLanes)) {
        holding.kind = 'pointer';
      }
    }
  }
  // A pointer's last increment is never used as an address, but it is a pointer still.
  for (let step = 0; step < lead.steps; step++) {
    for (let write = firstAccess[step]; write < firstAccess[step + 1]; write++) {
      const made = touched[write];
      if (access[write] !== Access.Write || made?.kind !== 'constant') continue;
      for (let read = firstAccess[step]; read < write; read++) {
        const source = touched[read];
        if (source?.kind === 'pointer' && source.cell === made.cell && source !== made) made.kind = 'pointer';
      }
    }
  }
}

export interface HoldingsRequest {
  /** The run to describe, then those on random inputs. */
  recordings: readonly Recording[];
  device: Device;
  /** The memory that holds the routine's input. */
  inputs: readonly Range[];
  flow: Flow;
  dictionary: Dictionary;
}

/** Says what every register and SRAM cell held in the first run, by its fingerprint across all of the runs. */
export function findHoldings({ recordings, device, inputs, flow, dictionary }: HoldingsRequest): Holding[] {
  const [lead, ...others] = recordings;
  const alignments = others.map((other) => align(lead, other));
  const replays = recordings.map((recording) => new Replay(recording));
  const cells = replays.map((replay) => replay.cells);
  const kinds = kindsOfNames(flow, dictionary);

  const registerCells = device.registers.flatMap(({ cell, bytes }) =>
    Array.from({ length: bytes }, (_, byte) => cell + byte),
  );
  const tracked = new Uint8Array(lead.initial.length).fill(1, device.sram.start, device.sram.end);
  for (const cell of registerCells) tracked[cell] = 1;
  const callers = new Set(registerCells.map((cell) => fingerprint(cells, cell)));

  const holdings: Holding[] = [];
  const current: (Holding | undefined)[] = new Array(tracked.length);
  /** The holding that each access of the lead read or made. */
  const touched: (Holding | undefined)[] = new Array(lead.cell.length);

  const begin = (cell: number, from: number, content: number): Holding => {
    const ended = current[cell];
    if (ended) ended.to = from;
    const holding: Holding = {
      cell,
      from,
      to: lead.steps + 1,
      lastRead: -1,
      kind: 'temporary',
      name: -1,
      content,
    };
    holdings.push(holding);
    current[cell] = holding;
    return holding;
  };
  const identify = (holding: Holding): void => {
    const print = fingerprint(cells, holding.cell);
    holding.name = dictionary.byFingerprint.get(print) ?? -1;
    if (holding.name >= 0) holding.kind = kinds[holding.name];
    else if (print === CONSTANT) holding.kind = 'constant';
    else if (callers.has(print)) holding.kind = 'caller';
  };

  for (const cell of registerCells) identify(begin(cell, 0, lead.initial[cell]));
  for (const { start, end } of inputs) {
    for (let cell = start; cell < end; cell++) identify(begin(cell, 0, lead.initial[cell]));
  }

  const changed: number[] = [];
  const changedAt = new Int32Array(tracked.length).fill(-1);
  let matched = 0;
  const noteChange = (cell: number): void => {
    if (!tracked[cell] || changedAt[cell] === matched) return;
    changedAt[cell] = matched;
    changed.push(cell);
  };

  for (let time = 1; time <= lead.steps; time++) {
    for (let i = lead.firstAccess[time - 1]; i < lead.firstAccess[time]; i++) {
      const cell = lead.cell[i];
      if (cell >= tracked.length || !tracked[cell]) continue;
      const holding = lead.access[i] === Access.Write ? begin(cell, time, lead.after[i]) : current[cell];
      if (holding && lead.access[i] < Access.Write) holding.lastRead = time - 1;
      touched[i] = holding;
    }
    if (alignments.some((times) => times[time] < 0)) continue;

    replays[0].advance(time, noteChange);
    for (let run = 0; run < others.length; run++) replays[run + 1].advance(alignments[run][time], noteChange);
    for (const cell of changed) {
      // Where only another run's branch wrote the cell, the same byte now stands for a new value.
      const holding = current[cell];
      identify(holding && holding.from > matched ? holding : begin(cell, time, cells[0][cell]));
    }
    changed.length = 0;
    matched = time;
  }

  markPointers(lead, touched);
  return holdings.filter(({ cell, name, kind }) => isRegisterCell(cell) || name >= 0 || kind === 'temporary');
}

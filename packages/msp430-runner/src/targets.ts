import type { Target } from '@roundscope/machine';
import { createInstructionSet } from './decode.ts';
import { msp430Devices } from './devices.ts';
import { Msp430Machine } from './machine.ts';

export const msp430Targets: Target[] = msp430Devices.map((device) => ({
  device,
  instructionSet: createInstructionSet(),
  createMachine: (image, sram) => new Msp430Machine(sram ? { ...device, sram } : device, image),
}));

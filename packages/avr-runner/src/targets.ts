import type { Target } from '@roundscope/machine';
import { createInstructionSet } from './decode.ts';
import { avrDevices } from './devices.ts';
import { AvrMachine } from './machine.ts';

export const avrTargets: Target[] = avrDevices.map((device) => ({
  device,
  instructionSet: createInstructionSet(device),
  createMachine: (image, sram) => new AvrMachine(sram ? { ...device, sram } : device, image),
}));

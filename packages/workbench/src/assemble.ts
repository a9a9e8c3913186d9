import { type Assembly, assemble, type Language, type SourceFile } from '@roundscope/assembler';
import { type AvrDevice, avrDevices, avrDialect, avrLanguage } from '@roundscope/avr-runner';
import { InputError } from '@roundscope/machine';
import { findDevice } from './devices.ts';

function avrDevice(deviceId: string): AvrDevice {
  const { id, name } = findDevice(deviceId);
  const device = avrDevices.find((candidate) => candidate.id === id);
  if (!device) throw new InputError(`There is no assembler for the ${name}.`);
  return device;
}

/** Throws an InputError only for an unknown device. Mistakes in the source are the Assembly's diagnostics. */
export function assembleFor(deviceId: string, files: readonly SourceFile[]): Assembly {
  return assemble(files, avrDialect(avrDevice(deviceId)));
}

export function languageOf(deviceId: string): Language {
  return avrLanguage(avrDevice(deviceId));
}

import type { FirmwareChip, FirmwareDevice } from '@roundscope/firmware';

export type Command = [tool: string, ...args: string[]];

/** The commands that build one chip's firmware. Each is completed with `-o FILE`. */
export interface Toolchain {
  /** Takes C or assembly, and makes an object file. */
  compile(device: FirmwareDevice, source: string): Command;
  /** With `roots`, keeps only what those symbols reach. */
  link(device: FirmwareDevice, object: string, roots?: string[]): Command;
}

const STRICT = ['-Wall', '-Wextra', '-Werror'];
const SMALL_C = ['-std=c11', '-Os', '-ffunction-sections', '-fdata-sections', '-fno-ident'];

const avr: Toolchain = {
  compile: (device, source) => [
    'avr-gcc',
    `-mmcu=${device}`,
    ...STRICT,
    '-Wa,--fatal-warnings',
    ...(source.endsWith('.c') ? SMALL_C : []),
    ...['-c', source],
  ],
  link: (device, object, roots) => [
    'avr-gcc',
    `-mmcu=${device}`,
    '-nostdlib',
    '-Wl,--emit-relocs,--strip-debug,--fatal-warnings',
    // The loader fills RAM, so libgcc's start-up loops stay out.
    '-Wl,--defsym=__do_copy_data=0,--defsym=__do_clear_bss=0',
    ...(roots ? ['-Wl,--gc-sections', ...roots.map((root) => `-Wl,--require-defined=${root}`)] : []),
    object,
    '-lgcc',
  ],
};

const TOOLCHAINS: Partial<Record<FirmwareChip, Toolchain>> = { avr };

export function toolchainFor(chip: FirmwareChip): Toolchain {
  const toolchain = TOOLCHAINS[chip];
  if (!toolchain) throw new Error(`scripts/firmware/toolchains.ts has no toolchain for ${chip}.`);
  return toolchain;
}

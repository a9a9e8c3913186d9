import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type FirmwareEntry, runtimeOf, sourceUrl } from '@roundscope/firmware';
import { nameReferences } from './name-references.ts';
import { type Command, TOOLCHAINS } from './toolchains.ts';

const TOOL_TIMEOUT_MS = 120_000;

/** Files by their bare names, the one to compile first. */
export type Sources = [name: string, location: URL][];

function sourcesOf(entry: FirmwareEntry): Sources {
  if (entry.language === 'assembly') return entry.sources.map((name) => [name, sourceUrl(entry, name)]);
  const core = new URL('../../packages/cipher-core/c/', import.meta.url);
  return [`${entry.family}.c`, 'core.h'].map((name) => [name, new URL(name, core)]);
}

/**
 * Compiles and links one variant, and returns its ELF file. The tools see only copies of the listed sources, under
 * relative names: no path gets into the result, and an include that the manifest forgot is an error.
 */
export function buildImage(entry: FirmwareEntry, sources = sourcesOf(entry)): Uint8Array {
  const toolchain = TOOLCHAINS[entry.chip];
  const directory = mkdtempSync(join(tmpdir(), 'roundscope-firmware-'));
  const make = (output: string, [tool, ...args]: Command) => {
    execFileSync(tool, [...args, '-o', output], {
      cwd: directory,
      stdio: 'inherit',
      timeout: TOOL_TIMEOUT_MS,
    });
    return readFileSync(join(directory, output));
  };
  const compile = (source: string, name: string) => {
    const object = make(name, toolchain.compile(entry.device, source));
    nameReferences(object);
    writeFileSync(join(directory, name), object);
    return name;
  };
  try {
    const runtime = runtimeOf(entry);
    for (const [name, location] of [...sources, ...runtime]) copyFileSync(location, join(directory, name));
    const objects = [
      compile(sources[0][0], 'firmware.o'),
      ...runtime.map(([name]) => compile(name, `${name}.o`)),
    ];
    // A C file holds its whole family, of which a variant is one cipher.
    const roots = entry.language === 'c' ? Object.values(entry.symbols) : undefined;
    return make('firmware.elf', toolchain.link(entry.device, objects, roots));
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

import { CHIPS, type FirmwareDevice, type FirmwareEntry, type RoutineSymbols } from './entry.ts';

type Routine = keyof RoutineSymbols;

/** What may differ between the ciphers of one style. */
interface Details
  extends Partial<
    Pick<FirmwareEntry, 'keys' | 'roundKeyBytes' | 'randomBytes' | 'timing' | 'mode' | 'prepare'>
  > {
  /** The file to assemble. The default is `<cipher>-<style>.S`. */
  main?: string;
  /** Every file that the main one includes, directly or not. */
  includes?: string[];
  /** The routines besides `encrypt`. The default is the key schedule and decryption. */
  routines?: Exclude<Routine, 'encrypt'>[];
}

/** One way of writing a family in assembly for one device. */
export interface Style extends Details {
  device: FirmwareDevice;
  style: string;
  summary: string;
  borrowed?: FirmwareEntry['borrowed'];
  /** The ciphers written this way, each with its differences from the above. The default is the whole family. */
  ciphers?: Record<string, Details>;
}

export interface Manifest {
  /** The name of the family's folder here, and of its C file in the cipher core. */
  family: string;
  ciphers: string[];
  assembly: Style[];
  /** The devices for which the C file is compiled as each cipher's `c-os` variant. */
  compiledFor: FirmwareDevice[];
  /** Those of them on which the compiler's code takes cycles that depend on the data. */
  compiledTimingVaries?: FirmwareDevice[];
}

const SYMBOL_ENDINGS: Record<Routine, string> = {
  keySchedule: 'key_schedule',
  encrypt: 'encrypt',
  decrypt: 'decrypt',
  decryptKeySetup: 'decrypt_key_setup',
};

/** `lea-128` gives `lea128_encrypt`, and `speck-64-96` gives `speck64_96_encrypt`. */
function symbolsOf(
  cipher: string,
  routines: Details['routines'] = ['keySchedule', 'decrypt'],
): RoutineSymbols {
  const prefix = cipher.replace(/^([a-z]+)-(?=\d)/, '$1').replaceAll('-', '_');
  const named = (routine: Routine) => `${prefix}_${SYMBOL_ENDINGS[routine]}`;
  return {
    encrypt: named('encrypt'),
    ...Object.fromEntries(routines.map((routine) => [routine, named(routine)])),
  };
}

function identity(family: string, cipher: string, device: FirmwareDevice, style: string) {
  return { id: `${cipher}/${device}/${style}`, cipher, family, device, chip: CHIPS[device], style };
}

function assemblyEntries({ family, assembly }: Manifest, cipher: string): FirmwareEntry[] {
  return assembly.flatMap(({ device, style, ciphers, ...shared }) => {
    if (ciphers && !ciphers[cipher]) return [];
    const { main, includes = [], routines, ...stated } = { ...shared, ...ciphers?.[cipher] };
    const symbols = symbolsOf(cipher, routines);
    return {
      ...identity(family, cipher, device, style),
      keys: symbols.keySchedule ? 'own' : 'standard',
      ...stated,
      language: 'assembly',
      symbols,
      sources: [main ?? `${cipher}-${style}.S`, ...includes],
    };
  });
}

function compiledEntries(
  { family, compiledFor, compiledTimingVaries }: Manifest,
  cipher: string,
): FirmwareEntry[] {
  return compiledFor.map((device) => ({
    ...identity(family, cipher, device, 'c-os'),
    summary: 'The C reference compiled with -Os, which shows what you get without writing assembly.',
    keys: 'own',
    language: 'c',
    symbols: symbolsOf(cipher),
    sources: [],
    ...(compiledTimingVaries?.includes(device) && { timing: 'varies' }),
  }));
}

export function entriesOf(manifest: Manifest): FirmwareEntry[] {
  return manifest.ciphers.flatMap((cipher) => [
    ...assemblyEntries(manifest, cipher),
    ...compiledEntries(manifest, cipher),
  ]);
}

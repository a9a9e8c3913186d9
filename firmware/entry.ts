/** The chip of each device, which is also the folder that holds its sources within a family. */
export const CHIPS = {
  atmega128: 'avr',
  atmega328p: 'avr',
  attiny45: 'avr',
  msp430f1611: 'msp430',
} as const;

export type FirmwareDevice = keyof typeof CHIPS;
export type FirmwareChip = (typeof CHIPS)[FirmwareDevice];

export interface RoutineSymbols {
  keySchedule?: string;
  encrypt: string;
  decrypt?: string;
  /** Where decryption wants round keys of its own. */
  decryptKeySetup?: string;
}

/** One cipher on one device in one style, as plain data that can cross to a page. */
export interface FirmwareEntry {
  /** `<cipher>/<device>/<style>`. */
  id: string;
  cipher: string;
  family: string;
  device: FirmwareDevice;
  chip: FirmwareChip;
  style: string;
  /** One sentence for users on what this variant trades for what. */
  summary: string;
  /** What `keys` points to: this code's own round keys, the specification's, or the key itself. */
  keys: 'own' | 'standard' | 'master';
  language: 'assembly' | 'c';
  symbols: RoutineSymbols;
  /** Given only where it differs from the size of the specification's round keys. */
  roundKeyBytes?: number;
  /** The fresh randomness that a masked variant takes for each block. */
  randomBytes?: number;
  /** Owns up to code whose cycles depend on the data. */
  timing?: 'varies';
  /** `ctr` where `encrypt` only turns a counter block into keystream. There is then no `decrypt`. */
  mode?: 'ctr';
  /** Which of its cipher's `preparations` fills its tables before a call. */
  prepare?: { method: string };
  /** File names in `<family>/<chip>/`: the main file, then what it includes. Empty for C, which the cipher core holds. */
  sources: string[];
  /** Those of `sources` that lie in another family's folder, each with that family. */
  borrowed?: Record<string, string>;
}

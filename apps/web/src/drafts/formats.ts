/**
 * Everything that outlives a page: stored drafts, journalled edits and what a link carries. Users keep these for years,
 * so any change of shape needs a new version here, and a migration from the one before.
 */
import * as z from 'zod/mini';
import type { Draft } from './draft.ts';

export interface Format<T> {
  schema: z.ZodMiniType<T>;
  /** The first turns version 1 into version 2, and so on. */
  migrations: ((older: unknown) => unknown)[];
}

export type Fault = 'newer' | 'damaged';

const files = z.array(z.object({ name: z.string(), text: z.string() }));
const figure = z.nullable(z.number());
const costs = z.object({ keySchedule: figure, encrypt: figure, decrypt: figure });
const cipherCode = z.object({ kind: z.literal('cipher'), variant: z.string(), files });
const snippetCode = z.object({
  kind: z.literal('snippet'),
  device: z.string(),
  origin: z.nullable(z.string()),
  files,
  registers: z.record(z.string(), z.number()),
});
const attempts = z.array(z.object({ cycles: costs, bytes: costs, correct: z.boolean() }));
const draft: z.ZodMiniType<Draft> = z.object({
  id: z.string(),
  name: z.string(),
  savedAt: z.number(),
  content: z.union([z.extend(cipherCode, { attempts }), snippetCode]),
});

/** Names one state of the code: a run of edits in one tab, and how many it has had. */
const revision = z.object({ run: z.string(), count: z.number() });
const saved = z.object({ draft, revision });
const edit = z.extend(saved, {
  /** The revisions that it was typed on top of, and so may replace. */
  parents: z.array(revision),
  changed: z.object({ code: z.boolean(), name: z.boolean() }),
});
const shared = z.object({ name: z.string(), content: z.union([cipherCode, snippetCode]) });

export type Revision = z.infer<typeof revision>;
export type Saved = z.infer<typeof saved>;
export type Edit = z.infer<typeof edit>;
export type Shared = z.infer<typeof shared>;

export const SAVED: Format<Saved> = { schema: saved, migrations: [] };
export const EDIT: Format<Edit> = { schema: edit, migrations: [] };
export const SHARED: Format<Shared> = { schema: shared, migrations: [] };

export function versionOf({ migrations }: Format<unknown>): number {
  return migrations.length + 1;
}

/** Brings a value of any earlier version up to the present one. */
export function upgraded<T>(format: Format<T>, version: number, value: unknown): T | Fault {
  if (!Number.isInteger(version) || version < 1) return 'damaged';
  if (version > versionOf(format)) return 'newer';
  try {
    return format.schema.parse(
      format.migrations.slice(version - 1).reduce((older, migrate) => migrate(older), value),
    );
  } catch {
    return 'damaged';
  }
}

export function encode<T>(format: Format<T>, value: T): string {
  return JSON.stringify({ version: versionOf(format), ...value });
}

export function decode<T>(format: Format<T>, text: string): T | Fault {
  try {
    const value = JSON.parse(text);
    return upgraded(format, value.version, value);
  } catch {
    return 'damaged';
  }
}

import type { SourceFile } from '@roundscope/assembler';
import { download } from '../figures/download.ts';
import type { Draft } from './draft.ts';

/** Names can come from a stranger's link, so none may lead out of the folder that it is unpacked in. */
export function safePath(name: string): string {
  const parts = name.split(/[/\\]/).filter((part) => !/^\.*$/.test(part));
  return parts.map((part) => part.replace(/[\p{Cc}<>:"|?*]/gu, '_')).join('/') || 'untitled';
}

function safeName(name: string): string {
  return safePath(name).replaceAll('/', '-');
}

export async function zipOf(files: SourceFile[]): Promise<Uint8Array<ArrayBuffer>> {
  const { zipSync } = await import('./zip.ts');
  const entries = new Map<string, Uint8Array>();
  for (const { name, text } of files) {
    let path = safePath(name);
    while (entries.has(path)) path = `_${path}`;
    entries.set(path, new TextEncoder().encode(text));
  }
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}

/** One file as it is, and several as a zip. */
export async function downloadFiles(name: string, files: SourceFile[]): Promise<void> {
  // Offline, the zip code may not load, and a download may be the user's only way to keep the text.
  const zip = files.length > 1 ? await zipOf(files).catch(() => null) : null;
  if (zip) download(`${safeName(name)}.zip`, 'application/zip', zip);
  // As text/plain, a browser may add ".txt" to the name.
  else for (const file of files) download(safeName(file.name), 'application/octet-stream', file.text);
}

export function downloadDrafts(drafts: Draft[]): Promise<void> {
  if (drafts.length === 1) return downloadFiles(drafts[0].name, drafts[0].content.files);
  return downloadFiles(
    'roundscope-drafts',
    drafts.flatMap(({ name, content }) =>
      content.files.map((file) => ({ ...file, name: `${safeName(name)}/${file.name}` })),
    ),
  );
}

export function downloadRecord(key: string, text: string): void {
  download(`roundscope-draft-${safeName(key)}.json`, 'application/json', text);
}

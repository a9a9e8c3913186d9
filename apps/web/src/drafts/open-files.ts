import { InputError } from '@roundscope/machine';
import type { BinaryFile } from '@roundscope/workbench';
import { openDraft, useSelection } from '../selection/store.ts';
import { foreground } from '../simulation/simulator.ts';
import { sameCode } from './content.ts';
import type { OwnContent } from './draft.ts';
import type { Purpose } from './opening.ts';
import { asStored, liveOwnDraft, rebind } from './own.ts';
import { createDraft, useDrafts } from './store.ts';

/** The limits on what is in the files come later. This one keeps a stray film out of the tab's memory. */
const MOST_READ_BYTES = 64 * 1024 * 1024;

async function read(files: readonly File[]): Promise<BinaryFile[]> {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (bytes > MOST_READ_BYTES) {
    const what = files.length === 1 ? `${files[0].name} has` : 'These files have';
    throw new InputError(`${what} ${bytes.toLocaleString('en-US')} bytes. The limit on source is 2 MB.`);
  }
  return Promise.all(
    files.map(async (file) => {
      const buffer = await file.arrayBuffer().catch(() => {
        throw new InputError(`${file.name} could not be read. If it is a folder, choose the files in it.`);
      });
      return { name: file.name, bytes: new Uint8Array(buffer) };
    }),
  );
}

function adopt(name: string, content: OwnContent): void {
  const twin = Object.values(useDrafts.getState().drafts).find((draft) => sameCode(draft.content, content));
  const id = twin?.id ?? createDraft(name, content);
  const start = {
    page: 'playground',
    operation: 'encrypt',
    key: null,
    block: null,
    step: null,
    settings: {},
  } as const;
  openDraft(useDrafts.getState().drafts[id], 'push', start);
  useDrafts.setState({ news: twin ? `These files are the same as your draft “${twin.name}”.` : null });
}

/** Throws what stands in the way, before any draft is touched. */
export async function takeFiles(
  chosen: readonly File[],
  purpose: Purpose,
  signal: AbortSignal,
): Promise<void> {
  const target = liveOwnDraft()?.id;
  const { cipher, device } = useSelection.getState().selection.variant;
  const likely = { cipher, device };
  const sorted = await foreground.run('sortFiles', { files: await read(chosen), likely }, signal);
  signal.throwIfAborted();
  const { name, files, binary, vectors } = sorted;
  const hasCode = files.length > 0 || binary !== undefined;

  if (purpose === 'vectors' || !hasCode) {
    if (!vectors)
      throw new InputError(`${chosen[0].name} is no file of vectors: those are our JSON or NIST’s .rsp.`);
    if (!target)
      throw new InputError(`${vectors.name} holds vectors, but no code. Open it together with the code.`);
    rebind({ vectors }, target);
  } else if (purpose === 'reference') {
    rebind({ reference: { name, files, binary }, ...(vectors && { vectors }) }, target);
  } else {
    const binding = await foreground.run('guessBinding', { sorted, likely }, signal);
    signal.throwIfAborted();
    adopt(name, {
      kind: 'own',
      files,
      project: asStored({ ...binding, binary, vectors }),
      originals: [],
      attempts: [],
    });
  }
}

import { useEffect, useMemo, useState } from 'react';
import type { CipherContent, Draft } from '../drafts/draft.ts';
import { useDrafts } from '../drafts/store.ts';
import { useSelection } from '../selection/store.ts';
import type { Code } from './jobs.ts';

export type CipherDraft = Draft & { content: CipherContent };

/** The selected draft, if it is an edit of the selected variant. */
export function useCipherDraft(): CipherDraft | undefined {
  const id = useSelection(({ selection }) => selection.draft);
  const variant = useSelection(({ selection }) => selection.variant.id);
  const draft = useDrafts(({ drafts }) => (id === null ? undefined : drafts[id]));
  return draft?.content.kind === 'cipher' && draft.content.variant === variant
    ? (draft as CipherDraft)
    : undefined;
}

/** Long enough that a word being typed is not reported as an error letter by letter. */
const TYPING_MS = 150;

/** The selected code. It is the same object until another is chosen or the typing pauses. */
export function useCode(): Code {
  const variant = useSelection(({ selection }) => selection.variant.id);
  const draft = useCipherDraft();
  const id = draft?.id;
  const typed = draft?.content.files ?? null;

  const [settled, settle] = useState({ id, files: typed });
  if (settled.id !== id) settle({ id, files: typed });
  useEffect(() => {
    const timer = setTimeout(
      () => settle((last) => (last.files === typed ? last : { id, files: typed })),
      TYPING_MS,
    );
    return () => clearTimeout(timer);
  }, [id, typed]);

  const files = settled.id === id ? settled.files : typed;
  return useMemo(() => ({ variant, files }), [variant, files]);
}

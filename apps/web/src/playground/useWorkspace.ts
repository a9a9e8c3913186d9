import type { Measurement } from '@roundscope/analysis';
import type { SourceFile } from '@roundscope/assembler';
import { useEffect } from 'react';
import type { Attempt, CipherContent } from '../drafts/draft.ts';
import { createDraft, updateDraft, useDrafts } from '../drafts/store.ts';
import { cipherOf } from '../selection/selection.ts';
import { select, useSelection } from '../selection/store.ts';
import { useCipherDraft, useCode } from '../simulation/useCode.ts';
import { useJob } from '../simulation/useJob.ts';

const MOST_ATTEMPTS = 200;

export function attemptOf({ cycles, bytes }: Measurement, correct: boolean): Attempt {
  const ofRoutines = ({ keySchedule, encrypt, decrypt }: Attempt['cycles']) => ({
    keySchedule,
    encrypt,
    decrypt,
  });
  return { cycles: ofRoutines(cycles), bytes: ofRoutines(bytes), correct };
}

/** The selected draft's content as it is at this moment, which between two renders is newer than any prop. */
function liveDraft(): { id: string; content: CipherContent } | null {
  const { draft: id, variant } = useSelection.getState().selection;
  const content = id === null ? undefined : useDrafts.getState().drafts[id]?.content;
  return id !== null && content?.kind === 'cipher' && content.variant === variant.id ? { id, content } : null;
}

/** The code in the playground: a variant's sources, or the draft that the first edit makes of them. */
export function useWorkspace() {
  const variant = useSelection(({ selection }) => selection.variant);
  const draft = useCipherDraft();
  const sources = useJob('sources', variant.id);
  const check = useJob('check', useCode());
  const originals = sources.done?.request === variant.id ? sources.done.result : undefined;
  const checked = check.done?.request.variant === variant.id ? check.done : undefined;
  const name = draft?.name ?? `${cipherOf({ variant }).name} ${variant.style}`;

  useEffect(() => {
    const live = liveDraft();
    const verdict = checked?.result.verdict;
    if (!live || !verdict?.measurement || checked?.request.files !== live.content.files) return;
    const attempt = attemptOf(verdict.measurement, verdict.correct === true);
    const { attempts } = live.content;
    if (JSON.stringify(attempts.at(-1)) === JSON.stringify(attempt)) return;
    updateDraft(live.id, {
      content: { ...live.content, attempts: [...attempts, attempt].slice(-MOST_ATTEMPTS) },
    });
  }, [checked]);

  const unedited = (files: SourceFile[]): CipherContent => ({
    kind: 'cipher',
    variant: variant.id,
    files,
    attempts: [],
  });
  return {
    variant,
    name,
    originals,
    content: draft?.content ?? (originals && unedited(originals)),
    checked,
    error: sources.error ?? check.error,
    edit(files: SourceFile[]): void {
      const live = liveDraft();
      if (live) updateDraft(live.id, { content: { ...live.content, files } });
      else select({ draft: createDraft(name, unedited(files)) });
    },
  };
}

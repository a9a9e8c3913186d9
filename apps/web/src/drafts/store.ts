import { create } from 'zustand';
import type { Draft, DraftContent } from './draft.ts';
import { randomId, uniqueName } from './names.ts';

export const useDrafts = create<{ ready: boolean; drafts: Record<string, Draft> }>(() => ({
  ready: false,
  drafts: {},
}));

export function startDrafts(): void {
  useDrafts.setState({ ready: true });
}

/** Returns the new draft's id. */
export function createDraft(name: string, content: DraftContent): string {
  const { drafts } = useDrafts.getState();
  const id = randomId();
  const draft = { id, name: uniqueName(name, Object.values(drafts)), savedAt: Date.now(), content };
  useDrafts.setState({ drafts: { ...drafts, [id]: draft } });
  return id;
}

export function updateDraft(id: string, change: Partial<Draft>): void {
  const { drafts } = useDrafts.getState();
  if (drafts[id])
    useDrafts.setState({
      drafts: { ...drafts, [id]: { ...drafts[id], ...change, id, savedAt: Date.now() } },
    });
}

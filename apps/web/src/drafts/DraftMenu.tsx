import type { DraftContent } from './draft.ts';

export function DraftMenu({ name }: { content: DraftContent; name: string }) {
  return <span>{name}</span>;
}

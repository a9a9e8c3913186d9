import { type Cipher, findCipher } from '@roundscope/cipher-core';
import type { Device } from '@roundscope/machine';
import { findDevice, type Variant, variants } from '@roundscope/workbench';
import { useMemo } from 'react';
import type { Draft } from '../drafts/draft.ts';
import { useDrafts } from '../drafts/store.ts';
import type { Page } from '../selection/selection.ts';
import { select, useSelection } from '../selection/store.ts';
import type { Code } from '../simulation/jobs.ts';

/** A bundled variant, or a draft of one. */
export interface Contender {
  /** The variant's id or the draft's. */
  id: string;
  /** Such as "LEA-128 fast". The device is shown beside it. */
  name: string;
  variant: Variant;
  cipher: Cipher;
  device: Device;
  draft: Draft | null;
  code: Code;
}

const bundled = variants.map((variant): Contender => {
  const cipher = findCipher(variant.cipher);
  return {
    id: variant.id,
    name: `${cipher.name} ${variant.style}`,
    variant,
    cipher,
    device: findDevice(variant.device),
    draft: null,
    code: { variant: variant.id, files: null },
  };
});

function contendersOf(draft: Draft): Contender[] {
  const { id, name, content } = draft;
  if (content.kind !== 'cipher') return [];
  return bundled
    .filter(({ variant }) => variant.id === content.variant)
    .map((origin) => ({
      ...origin,
      id,
      name: `Draft: ${name}`,
      draft,
      code: { ...origin.code, files: content.files },
    }));
}

/** Every variant and every draft of a cipher. */
export function useContenders(): Contender[] {
  const drafts = useDrafts((state) => state.drafts);
  return useMemo(() => [...bundled, ...Object.values(drafts).flatMap(contendersOf)], [drafts]);
}

/** The id of the contender that the bar holds. */
export function useChosenId(): string {
  return useSelection(({ selection }) => selection.draft ?? selection.variant.id);
}

/** Puts it in the bar, and perhaps goes to another page. */
export function choose({ variant, draft }: Contender, page: Page = 'compare'): void {
  select({ page, variant, draft: draft?.id ?? null, snippet: null });
}

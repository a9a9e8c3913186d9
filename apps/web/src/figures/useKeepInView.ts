import { type RefObject, useEffect, useRef } from 'react';

/** Scrolls a box, and never the page, to keep its `aria-current` row clear of a sticky heading. */
export function useKeepInView(position: unknown, headingHeight: number): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the row to show changes with `position`
  useEffect(() => {
    const box = ref.current;
    const row = box?.querySelector('[aria-current="true"]')?.getBoundingClientRect();
    if (!box || !row) return;
    const top = box.getBoundingClientRect().top;
    const above = row.top - row.height - (top + headingHeight);
    const below = row.bottom + row.height - (top + box.clientHeight);
    box.scrollTop += above < 0 ? above : Math.max(0, below);
  }, [position, headingHeight]);
  return ref;
}

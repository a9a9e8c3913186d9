import { create } from 'zustand';
import { changed, FIRST_SELECTION, fromFragment, type Selection, toFragment } from './selection.ts';

interface SelectionState {
  selection: Selection;
  /** What was wrong with the address that the selection came from. */
  linkProblems: string[];
  /** The fields whose text cannot be read. While there are any, results are those of the last good input. */
  unreadable: { key: boolean; block: boolean };
}

export const useSelection = create<SelectionState>(() => ({
  selection: FIRST_SELECTION,
  linkProblems: [],
  unreadable: { key: false, block: false },
}));

/** Browsers refuse history updates as frequent as a scrubber's. */
const ADDRESS_DELAY_MS = 250;
let addressTimer: number | undefined;

function writeAddress(): void {
  if (addressTimer === undefined) return;
  clearTimeout(addressTimer);
  addressTimer = undefined;
  history.replaceState(null, '', toFragment(useSelection.getState().selection));
}

/** A change that Back undoes. */
export function select(change: Partial<Selection>): void {
  writeAddress();
  const selection = changed(useSelection.getState().selection, change);
  const fragment = toFragment(selection);
  if (fragment !== location.hash) history.pushState(null, '', fragment);
  useSelection.setState({ selection, linkProblems: [] });
}

/** A move within one run, which would only clutter the history. */
export function moveTo(position: Partial<Pick<Selection, 'stage' | 'step'>>): void {
  useSelection.setState(({ selection }) => ({ selection: changed(selection, position) }));
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(writeAddress, ADDRESS_DELAY_MS);
}

export function setUnreadable(field: 'key' | 'block', value: boolean): void {
  useSelection.setState(({ unreadable }) => ({ unreadable: { ...unreadable, [field]: value } }));
}

export function followAddress(): void {
  const read = (): void => {
    clearTimeout(addressTimer);
    addressTimer = undefined;
    const { selection, problems } = fromFragment(location.hash);
    useSelection.setState({ selection, linkProblems: problems });
  };
  read();
  addEventListener('popstate', read);
}

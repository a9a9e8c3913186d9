import { useSelection } from '../selection/store.ts';
import { CipherView } from './CipherView.tsx';
import { SnippetView } from './snippets/SnippetView.tsx';

export default function PlaygroundPage() {
  const snippetMode = useSelection(({ selection }) => selection.snippet !== null);
  return snippetMode ? <SnippetView /> : <CipherView />;
}

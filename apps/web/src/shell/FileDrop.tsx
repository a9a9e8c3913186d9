import { useEffect, useState } from 'react';
import { openChosen, useOpening } from '../drafts/opening.ts';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

/** Takes files that are dropped anywhere on the page, and says how the opening of any files went. */
export function FileDrop() {
  const [over, setOver] = useState(false);
  const { busy, refusal } = useOpening();
  useEffect(() => {
    const listening = new AbortController();
    // Captured, or the editor would take a drop as text to insert.
    const on = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!hasFiles(event)) return;
          event.preventDefault();
          event.stopPropagation();
          listener(event);
        },
        { capture: true, signal: listening.signal },
      );
    on('dragover', () => setOver(true));
    on('dragleave', ({ relatedTarget }) => relatedTarget ?? setOver(false));
    on('drop', ({ dataTransfer }) => {
      setOver(false);
      openChosen([...(dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, []);

  return (
    <>
      {over && (
        <div className="file-drop">
          <b>Drop to open</b>
          Assembly sources, a linked ELF or an Intel HEX, and perhaps a file of vectors. Nothing is uploaded.
        </div>
      )}
      {busy && (
        <p className="notice draft-notice calm" role="status">
          Opening your files…
        </p>
      )}
      {refusal && (
        <p className="notice" role="alert">
          <span>Nothing was opened. {refusal}</span>
          <button type="button" onClick={() => useOpening.setState({ refusal: null })}>
            Dismiss
          </button>
        </p>
      )}
    </>
  );
}

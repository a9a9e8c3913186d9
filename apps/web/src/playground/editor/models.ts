import type { Location, SourceFile } from '@roundscope/assembler';
import { type Model, monaco } from './monaco.ts';

export interface OpenFile {
  model: Model;
  /** The text as the app last knew it. The model's may differ in its line ends alone. */
  text: string;
  view: monaco.editor.ICodeEditorViewState | null;
}

/** Outlives the editor, so that undo and the cursor survive a visit to another page. */
export const openFiles = new Map<string, OpenFile>();

/** Brings the models in line with the files. One that is already right keeps its undo history. */
export function syncModels(files: readonly SourceFile[], language: string): void {
  for (const [name, { model }] of openFiles) {
    if (files.some((file) => file.name === name)) continue;
    model.dispose();
    openFiles.delete(name);
  }
  for (const { name, text } of files) {
    const open = openFiles.get(name);
    if (!open) {
      const uri = monaco.Uri.from({ scheme: 'source', path: `/${encodeURIComponent(name)}` });
      openFiles.set(name, { model: monaco.editor.createModel(text, language, uri), text, view: null });
      continue;
    }
    monaco.editor.setModelLanguage(open.model, language);
    if (open.text === text) continue;
    open.text = text;
    open.model.setValue(text);
  }
}

export function fileNameOf(uri: monaco.Uri): string | undefined {
  return [...openFiles].find(([, { model }]) => model.uri.toString() === uri.toString())?.[0];
}

export function rangeOf({ line, column, length }: Location): monaco.IRange {
  return {
    startLineNumber: line,
    startColumn: column,
    endLineNumber: line,
    endColumn: column + Math.max(1, length),
  };
}

import { useState } from 'react';
import { downloadFiles } from '../../drafts/downloads.ts';
import { setSettings } from '../../selection/settings.ts';
import { foreground } from '../../simulation/simulator.ts';
import { messageOf } from '../../simulation/useJob.ts';
import { type Contender, choose } from '../contenders.ts';

/** What to do with the picked point. */
export function Chosen({ contender }: { contender: Contender }) {
  const { name, device, variant, draft, code } = contender;
  const [problem, setProblem] = useState('');
  const save = async (): Promise<void> => {
    try {
      const files = await foreground.run('export', code, new AbortController().signal);
      await downloadFiles(draft?.name ?? variant.id, files);
      setProblem('');
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <section className="panel chosen" aria-label="Picked variant">
      <p>
        <b>{name}</b> on the {device.name}. {draft ? `Your edit of ${variant.id}.` : variant.summary}
      </p>
      <div className="toolbar">
        <button type="button" className="primary" onClick={save}>
          Download source and header
        </button>
        <button type="button" onClick={() => choose(contender, 'playground')}>
          Open in the playground
        </button>
        <button type="button" onClick={() => setSettings({ view: 'duel' })}>
          Set against another
        </button>
      </div>
      {problem && (
        <p className="bad" role="alert">
          {problem}
        </p>
      )}
    </section>
  );
}

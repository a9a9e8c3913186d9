import { MEASURED_TRIALS } from '@roundscope/analysis';
import type { Survey } from './useCosts.ts';

function describe({ rows, total, seen, settled }: Survey): string {
  if (seen < total) return `measuring: ${seen} of ${total}…`;
  if (settled < total) return `from one input; trying ${MEASURED_TRIALS}: ${settled} of ${total}…`;
  return `${rows.length} measured on ${MEASURED_TRIALS} inputs each`;
}

export function Progress({ survey }: { survey: Survey }) {
  return (
    <span
      data-testid="progress"
      data-seen={survey.seen}
      data-settled={survey.settled}
      data-total={survey.total}
    >
      {describe(survey)}
    </span>
  );
}

/** Says why a view has fewer rows than the user may expect. */
export function LeftOut({ survey: { rows, total, seen, problems } }: { survey: Survey }) {
  const lacking = seen - rows.length - problems.length;
  const notes = [
    total === 0 && 'No variant passes these filters.',
    lacking > 0 && `${lacking} ${lacking === 1 ? 'has' : 'have'} no such routine.`,
    ...problems,
  ].filter(Boolean);
  return notes.length > 0 && <p className="caption left-out">{notes.join(' ')}</p>;
}

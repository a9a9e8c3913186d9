import { type ComponentType, lazy, Suspense } from 'react';
import { Segmented } from '../figures/Segmented.tsx';
import { useChoice } from '../selection/settings.ts';
import { Overview } from './overview/Overview.tsx';
import './compare.css';

const VIEWS: Record<string, [title: string, View: ComponentType]> = {
  overview: ['Overview', Overview],
  bars: ['Bars', lazy(() => import('./bars/BarsView.tsx'))],
  duel: ['Head to head', lazy(() => import('./duel/DuelView.tsx'))],
  scenarios: ['Scenarios', lazy(() => import('./scenarios/ScenariosView.tsx'))],
  ecrypt: ['ECRYPT', lazy(() => import('./ecrypt/EcryptView.tsx'))],
  papers: ['Papers', lazy(() => import('./papers/PapersView.tsx'))],
};

const OPTIONS = Object.entries(VIEWS).map(([view, [title]]) => [view, title] as const);

export default function ComparePage() {
  const view = useChoice('view', OPTIONS);
  const [, View] = VIEWS[view.value];
  return (
    <div className="compare">
      <div className="views">
        <Segmented label="View" {...view} />
      </div>
      <Suspense fallback={<p className="waiting">Loading…</p>}>
        <View />
      </Suspense>
    </div>
  );
}

import { Component, type ReactNode } from 'react';
import { select, useSelection } from '../selection/store.ts';
import { messageOf } from '../simulation/useJob.ts';

/** Keeps a view's crash from taking the rest of the page with it. */
export class Boundary extends Component<{ children: ReactNode }, { error: string | null }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown) {
    return { error: messageOf(error) };
  }

  override render() {
    if (this.state.error === null) return this.props.children;
    return <Failure message={`This view stopped: ${this.state.error}`} />;
  }
}

export function Failure({ message }: { message: string }) {
  return (
    <p className="notice" role="alert">
      <span>{message}</span>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </p>
  );
}

/** Stands in for a view until its first result comes. */
export function Waiting({ error }: { error?: string }) {
  const { draft, page } = useSelection(({ selection }) => selection);
  if (!error) return <p className="waiting">Running the firmware…</p>;
  if (draft === null || page === 'playground') return <Failure message={error} />;
  return (
    <p className="waiting">
      This draft has no run to show.{' '}
      <button type="button" className="link" onClick={() => select({ page: 'playground', snippet: null })}>
        See why in the Playground
      </button>
    </p>
  );
}

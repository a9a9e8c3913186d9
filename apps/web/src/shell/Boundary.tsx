import { Component, type ReactNode } from 'react';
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
  return error ? <Failure message={error} /> : <p className="waiting">Running the firmware…</p>;
}

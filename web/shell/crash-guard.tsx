import { Component, type ReactNode } from 'react';
import { EmptyState } from '../ui/states';

interface Props {
  /** Going to another page clears the failure. */
  path: string;
  children: ReactNode;
}

interface State {
  path: string;
  error: Error | null;
}

/** Keeps a page that fails to draw from taking the navigation with it. */
export class CrashGuard extends Component<Props, State> {
  override state: State = { path: this.props.path, error: null };

  static getDerivedStateFromError(error: Error): Partial<State> {
    return { error };
  }

  static getDerivedStateFromProps({ path }: Props, state: State): State | null {
    return path === state.path ? null : { path, error: null };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <EmptyState page icon="caution" tone="bad" title="This page could not be drawn">
        <p>{this.state.error.message}</p>
        <button type="button" className="button" onClick={() => location.reload()}>
          Reload
        </button>
      </EmptyState>
    );
  }
}

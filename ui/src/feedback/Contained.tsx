import { Component, type ReactNode, Suspense } from 'react';
import { ErrorState, LoadingState } from './States.tsx';

interface Props {
  title?: string;
  loading?: ReactNode;
  children: ReactNode;
}

/** A part of a page that may load late or fail without taking the rest with it. */
export class Contained extends Component<Props, { error: unknown }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { title, loading = <LoadingState />, children } = this.props;
    if (this.state.error)
      return <ErrorState title={title} error={this.state.error} onRetry={() => location.reload()} />;
    return <Suspense fallback={loading}>{children}</Suspense>;
  }
}

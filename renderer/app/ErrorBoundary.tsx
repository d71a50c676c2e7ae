import { Component, type ReactNode } from 'react';
import { toProblem, type Problem } from '../../shared/problem.ts';
import { Failure } from '../ui/notices.tsx';

interface State {
  problem: Problem | null;
}

/** If a screen throws while rendering, the sidebar and the crawl's controls keep working. */
export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = { problem: null };

  static getDerivedStateFromError(error: unknown): State {
    return { problem: toProblem(error) };
  }

  override render(): ReactNode {
    const { problem } = this.state;
    return problem ? (
      <Failure problem={problem} onRetry={() => this.setState({ problem: null })} />
    ) : (
      this.props.children
    );
  }
}

import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { toProblem, type Problem } from '../../shared/problem.ts';
import { refreshQueries } from '../state/query-client.ts';
import { common } from '../text/common.ts';
import { problemText } from '../text/sentences.ts';
import { Button } from './Button.tsx';
import './notices.css';

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  hint?: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, hint, children }: EmptyProps): ReactElement {
  return (
    <div className="empty">
      {Icon && <Icon />}
      <p className={Icon ? 'empty-title' : 'muted'}>{title}</p>
      {hint && <p className="muted">{hint}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export function Loading(): ReactElement {
  return (
    <div className="empty loading muted" role="status">
      {common('loading')}
    </div>
  );
}

export function StillLooking(): ReactElement {
  return (
    <span className="muted" role="status">
      {common('stillLooking')}
    </span>
  );
}

export function Failure({
  problem,
  onRetry = refreshQueries,
}: {
  problem: Problem;
  onRetry?: () => void;
}): ReactElement {
  return (
    <Empty icon={CircleAlert} title={common('loadFailed')} hint={problemText(problem)}>
      <Button onClick={onRetry}>{common('tryAgain')}</Button>
    </Empty>
  );
}

/** Renders a query's data, or its loading or error state. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.error) return <Failure problem={toProblem(query.error)} />;
  return query.data === undefined ? <Loading /> : children(query.data);
}

const noticeIcons = { info: Info, warning: TriangleAlert, error: CircleAlert };

interface NoticeProps {
  tone: keyof typeof noticeIcons;
  text: string;
  children?: ReactNode;
}

export function Notice({ tone, text, children }: NoticeProps): ReactElement {
  const Icon = noticeIcons[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon />
      <p>{text}</p>
      {children}
    </div>
  );
}

export function ProblemNotice({ problem }: { problem: Problem | undefined }): ReactNode {
  return problem && <Notice tone="error" text={problemText(problem)} />;
}

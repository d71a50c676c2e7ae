import type { ReactElement } from 'react';
import type { HostRow, WaitKind } from '../../shared/progress.ts';
import { describeWait } from '../../shared/text/waits.ts';
import { readable } from '../text/hostile.ts';
import { language } from '../text/translate.ts';
import { useNow } from '../ui/useNow.ts';
import { t } from './text.ts';

/** Waits that the host has caused, and that the operator may want to know of. */
const TROUBLE: WaitKind[] = ['slow-answers', 'errors', 'copies', 'retry-after', 'page-retry', 'checking'];

function toneOf({ wait, inFlight, counts }: HostRow): string {
  if (wait?.kind === 'parked') return 'failed';
  if (wait && TROUBLE.includes(wait.kind)) return 'held';
  if (inFlight > 0) return 'fetching';
  return wait || counts.queued > 0 ? 'queued' : 'indexed';
}

/** What a host is doing, or what it waits for and how long. */
export function Activity({ row }: { row: HostRow }): ReactElement {
  const { wait, inFlight, counts } = row;
  const now = useNow(Boolean(wait?.until));
  const idle = counts.queued > 0 ? t('waiting') : t('done');
  const text = wait
    ? readable(describeWait(wait, language(), now))
    : inFlight > 0
      ? t('inFlight', { count: inFlight })
      : idle;
  return (
    <span title={text}>
      <i className="dot" style={{ background: `var(--${toneOf(row)})` }} />
      {text}
    </span>
  );
}

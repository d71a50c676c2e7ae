import type { ReactElement } from 'react';
import type { HostRow, WaitKind } from '../../../shared/progress.ts';
import { describeWait } from '../../../shared/text/waits.ts';
import { formatMs } from '../../text/format.ts';
import { readable } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { useNow } from '../../ui/useNow.ts';
import { t } from './text.ts';
import './host-status.css';

/** Waits that the host has caused, and that the operator may want to know of. */
const TROUBLE: WaitKind[] = ['slow-answers', 'errors', 'copies', 'retry-after', 'page-retry', 'checking', 'offline'];

function toneOf({ wait, inFlight, counts }: HostRow): string {
  if (wait?.kind === 'parked') return 'failed';
  if (wait && TROUBLE.includes(wait.kind)) return 'held';
  if (inFlight > 0) return 'fetching';
  return wait || counts.queued > 0 ? 'queued' : 'indexed';
}

/** A countdown this short would be over before it could be read. */
const BRIEF_MS = 1000;

function describe({ wait, inFlight, gapMs, counts }: HostRow, now: number): string {
  if (!wait) return inFlight > 0 ? t('inFlight', { count: inFlight }) : t(counts.queued > 0 ? 'waiting' : 'done');
  if (wait.kind === 'delay' && gapMs !== null && gapMs <= BRIEF_MS) return t('paced', { gap: formatMs(gapMs) });
  const until = wait.until !== null && wait.until - now < BRIEF_MS ? null : wait.until;
  return readable(describeWait({ ...wait, until }, language(), now));
}

/** What a host is doing, or what it waits for and how long. */
export function Activity({ row }: { row: HostRow }): ReactElement {
  const text = describe(row, useNow((row.wait?.until ?? 0) > Date.now() + BRIEF_MS));
  return (
    <span title={text}>
      <i className="dot" style={{ background: `var(--${toneOf(row)})` }} />
      {text}
    </span>
  );
}

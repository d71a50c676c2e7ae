import { countWaiting } from '../../../shared/urls.ts';
import type { ReactElement } from 'react';
import type { HostRow, WaitKind } from '../../../shared/progress.ts';
import { describeWait } from '../../../shared/text/waits.ts';
import { formatMs } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { useNow } from '../../ui/useNow.ts';
import { t } from './text.ts';
import './host-status.css';

/** Waits that point to a problem with the host or the network. They get an amber dot. */
const WARNING_WAITS: WaitKind[] = [
  'slow-answers',
  'errors',
  'copies',
  'retry-after',
  'page-retry',
  'checking',
  'offline',
];

/** Its requests have ended, and none brought a page. */
const isLost = ({ counts }: Pick<HostRow, 'counts'>): boolean =>
  counts.failed > 0 && counts.indexed + counts.fetched + counts.duplicate === 0;

/** The dot borrows the colour of a URL state. */
function dotColour({ wait, inFlight, ...progress }: HostRow): string {
  if (wait?.kind === 'parked') return 'failed';
  if (wait && WARNING_WAITS.includes(wait.kind)) return 'held';
  if (inFlight > 0) return 'fetching';
  return wait || countWaiting(progress) > 0 ? 'queued' : isLost(progress) ? 'failed' : 'indexed';
}

/** A shorter countdown would be over before it could be read. */
const MIN_COUNTDOWN_MS = 1000;
const MAX_UNCOUNTED_PACE_MS = 10_000;

function describe({ wait, inFlight, gapMs, ownDelayMs, ...progress }: HostRow, now: number): string {
  const { held } = progress.counts;
  if (!wait && inFlight + countWaiting(progress) === 0 && held > 0) return t('doneButHeld', { count: held });
  if (!wait)
    return inFlight > 0
      ? t('inFlight', { count: inFlight })
      : t(countWaiting(progress) > 0 ? 'waiting' : isLost(progress) ? 'lost' : 'done');
  if (wait.kind === 'delay' && ownDelayMs !== null && ownDelayMs <= MAX_UNCOUNTED_PACE_MS)
    return t('ownPace', { gap: formatMs(ownDelayMs) });
  if (wait.kind === 'delay' && gapMs !== null && gapMs <= MIN_COUNTDOWN_MS) return t('paced', { gap: formatMs(gapMs) });
  const until = wait.until !== null && wait.until - now < MIN_COUNTDOWN_MS ? null : wait.until;
  return decodeAndSanitize(describeWait({ ...wait, until }, language(), now));
}

/** What a host is doing, or what it waits for and how long. */
export function HostStatus({ row }: { row: HostRow }): ReactElement {
  const now = useNow((row.wait?.until ?? 0) > Date.now() + MIN_COUNTDOWN_MS);
  const text = describe(row, now);
  const reason = describe({ ...row, wait: row.wait && { ...row.wait, until: null } }, now);
  return (
    <span className="host-status" title={text}>
      <i className="dot" style={{ background: `var(--${dotColour(row)})` }} />
      <span className="clip">{reason}</span>
      <span>{text.slice(reason.length)}</span>
    </span>
  );
}

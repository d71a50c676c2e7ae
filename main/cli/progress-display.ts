import { describeReason } from '../../shared/codes/reasons.ts';
import { describeTrap, nameTrap } from '../../shared/codes/traps.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { withoutControls } from '../../shared/plain-text.ts';
import type { HostRow, Status } from '../../shared/progress.ts';
import { describeWait } from '../../shared/text/waits.ts';
import { countFetched } from '../../shared/urls.ts';
import { clockTime, tell } from './output.ts';

const PLAIN_LINE_EVERY_MS = 5000;
const LONG_WAIT_MS = 3000;
const CLEAR_LINE = '\r\x1b[K';

/** In the order in which they keep their place on a narrow terminal. */
const COUNTED = [
  'indexed',
  'queued',
  'failed',
  'held',
  'blocked',
  'duplicate',
  'fetched',
  'redirected',
  'skipped',
] as const;

/** Fits `width` by leaving out the lesser counts, so that the rate and the outlook stay in sight. */
export function progressLine(status: Status, [host]: HostRow[], width = Infinity): string {
  const { phase, counts, elapsedMs, pagesPerSecond, secondsLeft } = status;
  const longWait =
    host?.wait?.until && host.wait.until - Date.now() > LONG_WAIT_MS
      ? `${host.host}: ${describeWait(host.wait, 'en', Date.now())}`
      : null;
  const outlook =
    phase === 'paused'
      ? 'paused'
      : (longWait ?? (secondsLeft === null ? 'still growing' : `about ${clockTime(secondsLeft * 1000)} left`));
  const figures = COUNTED.filter((state) => counts[state] > 0 || state === 'indexed').map(
    (state) => `${counts[state].toLocaleString('en')} ${state}`,
  );
  const line = (): string =>
    withoutControls(`${clockTime(elapsedMs)}  ${figures.join(', ')}  ${pagesPerSecond.toFixed(1)} pages/s  ${outlook}`);
  while (figures.length > 1 && line().length > width) figures.pop();
  return line().slice(0, width);
}

/** One line that is rewritten on a terminal; elsewhere, a plain line now and then. */
export class ProgressDisplay {
  private readonly live = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private printedAt = performance.now();
  private underWay = false;

  show(event: ServiceEvent): void {
    if (event.type === 'progress') this.progress(event.status, event.hosts);
    else if (event.type === 'problem') this.note(event.problem.message);
    else if (event.type === 'trap') {
      const { kind, pattern, evidence } = event.detection;
      this.note(`${nameTrap(kind, 'en')} at ${pattern}: ${describeTrap(kind, evidence, 'en')}`);
    }
    // A host that is parked before anything was fetched is named once, in the closing sentence.
    else if (event.type === 'parked' && this.underWay)
      this.note(`${event.host} is parked: ${describeReason(event.reason, event.evidence, 'en')}`);
  }

  clear(): void {
    if (this.live) process.stderr.write(CLEAR_LINE);
  }

  private progress(status: Status, hosts: HostRow[]): void {
    this.underWay = countFetched(status.counts) > 0;
    if (this.live) process.stderr.write(CLEAR_LINE + progressLine(status, hosts, (process.stderr.columns || 80) - 1));
    else if (performance.now() - this.printedAt >= PLAIN_LINE_EVERY_MS * (this.underWay ? 1 : 3)) {
      this.printedAt = performance.now();
      tell(progressLine(status, hosts));
    }
  }

  private note(line: string): void {
    this.clear();
    tell(line);
  }
}

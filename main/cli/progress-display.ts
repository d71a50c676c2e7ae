import { describeReason } from '../../shared/codes/reasons.ts';
import { describeTrap, nameTrap } from '../../shared/codes/traps.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { withoutControls } from '../../shared/plain-text.ts';
import type { HostRow, Status } from '../../shared/progress.ts';
import { describeTimeLeft } from '../../shared/text/time-left.ts';
import { describeWait } from '../../shared/text/waits.ts';
import { countDone } from '../../shared/urls.ts';
import { CLEAR_LINE, clockTime, countsInWords, isLiveTerminal, tell } from './output.ts';

/** In a pipe or a CI log. Before the first page there is less to say. */
const PLAIN_LINE_EVERY_MS = { underWay: 5000, starting: 15_000 };
/** A shorter wait is ordinary pacing, and is not shown. */
const MIN_SHOWN_WAIT_MS = 3000;

/** A narrow terminal drops them from the end. */
const STATES = [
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
  const { phase, elapsedMs, pagesPerSecond, timeLeft } = status;
  const longWait =
    host?.wait?.until && host.wait.until - Date.now() > MIN_SHOWN_WAIT_MS
      ? `${host.host}: ${describeWait(host.wait, 'cli', Date.now())}`
      : null;
  const outlook = phase === 'paused' ? 'paused' : (longWait ?? (timeLeft ? describeTimeLeft(timeLeft, 'en') : ''));
  const figures = countsInWords(status, STATES);
  const line = (): string =>
    withoutControls(
      `${clockTime(elapsedMs)}  ${figures.join(', ')}  ${pagesPerSecond.toFixed(1)} pages/s  ${outlook}`,
    ).trimEnd();
  while (figures.length > 1 && line().length > width) figures.pop();
  return line().slice(0, width);
}

/** One line that is rewritten on a terminal; elsewhere, a plain line now and then. */
export class ProgressDisplay {
  private readonly live = isLiveTerminal();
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
      this.note(`${event.host} is parked: ${describeReason(event.reason, event.evidence, 'cli')}`);
  }

  clear(): void {
    if (this.live) process.stderr.write(CLEAR_LINE);
  }

  private progress(status: Status, hosts: HostRow[]): void {
    this.underWay = countDone(status) > 0;
    if (this.live) process.stderr.write(CLEAR_LINE + progressLine(status, hosts, (process.stderr.columns || 80) - 1));
    else if (performance.now() - this.printedAt >= PLAIN_LINE_EVERY_MS[this.underWay ? 'underWay' : 'starting']) {
      this.printedAt = performance.now();
      tell(progressLine(status, hosts));
    }
  }

  private note(line: string): void {
    this.clear();
    tell(line);
  }
}

import type { ServiceEvent } from '../../shared/events.ts';
import { withoutControls } from '../../shared/plain-text.ts';
import type { HostRow, Status } from '../../shared/progress.ts';
import { describeReason } from '../../shared/text/reasons.ts';
import { describeTrap, nameTrap } from '../../shared/text/traps.ts';
import { describeWait } from '../../shared/text/waits.ts';
import { countFetched } from '../../shared/urls.ts';
import { clockTime, describeCounts, tell } from './output.ts';

const PLAIN_LINE_EVERY_MS = 5000;
const LONG_WAIT_MS = 3000;
const CLEAR_LINE = '\r\x1b[K';

function progressLine({ phase, counts, elapsedMs, pagesPerSecond, secondsLeft }: Status, [host]: HostRow[]): string {
  const longWait =
    host?.wait?.until && host.wait.until - Date.now() > LONG_WAIT_MS
      ? `${host.host}: ${describeWait(host.wait, 'en', Date.now())}`
      : null;
  const outlook =
    phase === 'paused'
      ? 'paused'
      : (longWait ?? (secondsLeft === null ? 'still growing' : `about ${clockTime(secondsLeft * 1000)} left`));
  return `${clockTime(elapsedMs)}  ${describeCounts({ ...counts, fetching: 0 })}  ${pagesPerSecond.toFixed(1)} pages/s  ${outlook}`;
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
    const line = progressLine(status, hosts);
    if (this.live)
      process.stderr.write(CLEAR_LINE + withoutControls(line).slice(0, (process.stderr.columns || 80) - 1));
    else if (performance.now() - this.printedAt >= PLAIN_LINE_EVERY_MS * (this.underWay ? 1 : 3)) {
      this.printedAt = performance.now();
      tell(line);
    }
  }

  private note(line: string): void {
    this.clear();
    tell(line);
  }
}

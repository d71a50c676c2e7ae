// Other tools' archives do not say when each visit began, so that is worked out from the pages that they hold twice.
import type { ScratchTable } from '../model/scratch.ts';
import { originOf } from '../url/canonical.ts';
import { isPost } from '../url/post.ts';
import { headerValue } from '../util/headers.ts';
import { isHtml, isSuccessful, type Capture } from './capture.ts';
import type { Catalog, Order } from './catalog.ts';

/** Within one run, a browser or a crawler may well fetch the same page twice. */
const MIN_VISIT_GAP_MS = 3_600_000;

/** A visit takes the captures from its `from` on. */
export interface VisitStart {
  from: Order;
  startedAt: number;
}

type Earlier = Pick<Capture, 'at' | 'run' | 'digest' | 'status'> & { order: Order };
/** The time without a capture that ends with the one at `order`. */
type Pause = { order: Order; at: number; length: number };

const isServerError = (status: number): boolean => status >= 500 || status === 429;

/** A frame or a beacon is loaded anew with each page, and mostly differs each time. */
function isOpenedForItself(capture: Capture): boolean {
  const { url, headers, requestHeaders } = capture;
  const [referrer, destination] = ['referer', 'sec-fetch-dest'].map((name) => headerValue(requestHeaders, name));
  const type = headerValue(headers, 'content-type') ?? '';
  if (!isSuccessful(capture) || isPost(url.href) || (destination && destination !== 'document')) return false;
  if (referrer && originOf(referrer) !== originOf(url.key)) return false;
  return isHtml(capture) || /^application\/pdf/i.test(type) || (!referrer && /^text\/plain/i.test(type));
}

/** A visit begins where a page is captured again: in a later run, much later, or with other content. */
export class VisitFinder {
  readonly starts: VisitStart[] = [];
  /** By address. */
  private readonly earlier: ScratchTable<Earlier>;
  /** Each is longer than all that came after it, so the first after a capture is the longest since. */
  private readonly pauses: Pause[] = [];
  private readonly runStarts = new Map<number, Pause>();
  private lastAt = 0;

  constructor(private readonly catalog: Catalog) {
    this.earlier = catalog.scratch.table();
  }

  /** Takes the captures in order. `declared` is the latest start that one of our own exports has stated. */
  add(order: Order, capture: Capture, declared: Order): void {
    const { url, at, digest, status, run } = capture;
    const pause = this.notePause(order, at);
    const runStart = this.runStarts.get(run) ?? pause;
    this.runStarts.set(run, runStart);
    // After a server's error, the next capture is another try.
    if (isServerError(status)) return;

    const before = this.earlier.get(url.href);
    if (before || isOpenedForItself(capture)) this.earlier.set(url.href, { order, at, run, digest, status });
    if (!before || before.order < declared || before.order < (this.starts.at(-1)?.from ?? '')) return;
    // The workers of one crawler each write a file, all at the same time.
    const isLaterRun = run !== before.run && this.catalog.endOfRun(before.run) <= runStart.at;
    const differs = status !== before.status || digest !== before.digest || capture.revisit?.isNotModified;
    const isStated = capture.isOwn && run === before.run;
    if (isStated || !(isLaterRun || differs || at - before.at >= MIN_VISIT_GAP_MS)) return;
    const start = [...(isLaterRun ? [runStart] : []), ...this.pauses].find((one) => one.order > before.order) ?? pause;
    this.starts.push({ from: start.order, startedAt: start.at });
  }

  private notePause(order: Order, at: number): Pause {
    const pause = { order, at, length: at - this.lastAt };
    this.lastAt = at;
    while ((this.pauses.at(-1)?.length ?? Infinity) <= pause.length) this.pauses.pop();
    this.pauses.push(pause);
    return pause;
  }
}

// How long a host, and a crawl, will still take.
import type { HostRow, Status, TimeLeft } from '../../../shared/progress.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import { countDone } from '../../../shared/urls.ts';

/** With fewer pages than this, nothing is known of how many more each leads to. */
const MIN_JUDGED_PAGES = 8;
/** At this many new URLs for each one fetched, the queue would be refilled ten times over: no end is in sight. */
const MAX_FOUND_PER_PAGE = 0.9;
/** A host that is slowed by errors, or shares its connections with others, may get this many times faster. */
const MAX_SPEED_UP = 2;
const MARGIN = { low: 0.9, high: 1.2 };

type HostFigures = Pick<HostRow, 'counts' | 'revisits' | 'wait' | 'rates' | 'leastGapMs' | 'gapMs'>;
type Range = Pick<TimeLeft, 'minSeconds' | 'maxSeconds'>;

/** Nothing takes longer than a limit allows. */
function within({ minSeconds, maxSeconds }: Range, limit: Range): Range {
  const max = Math.min(maxSeconds ?? Infinity, limit.maxSeconds ?? Infinity);
  return { minSeconds: Math.min(minSeconds, limit.minSeconds), maxSeconds: max === Infinity ? null : max };
}

const rounded = ({ minSeconds, maxSeconds }: Range): Range => ({
  minSeconds: Math.floor(minSeconds),
  maxSeconds: maxSeconds === null ? null : Math.ceil(maxSeconds),
});

/** The URLs of its queue that a host will fetch. */
function pagesLeft({ counts, revisits, rates, wait }: HostFigures): number {
  if (wait?.kind === 'parked' || wait?.kind === 'budget') return 0;
  return Math.max(0, counts.queued + revisits - (rates?.tooDeep ?? 0));
}

/**
 * At best a host fetches only what it has queued. At worst each page goes on leading to as many new URLs as lately,
 * which with a share f of new URLs makes 1 / (1 - f) times as many. `budget` is the pages that its limit leaves.
 * Null for a host that is not being crawled.
 */
export function hostTimeLeft(row: HostFigures, budget: number | null, now: number): Range | null {
  const { rates, wait, gapMs, leastGapMs = 0 } = row;
  const queued = pagesLeft(row);
  if (queued === 0 || gapMs === null) return null;
  const intervalMs = Math.max(leastGapMs, rates?.intervalMs ?? gapMs);
  const waitMs = Math.max(0, (wait?.until ?? now) - now - intervalMs);
  const timeFor = (pages: number, atWorst: number | null): Range => ({
    minSeconds: (waitMs + pages * Math.max(leastGapMs, intervalMs / MAX_SPEED_UP) * MARGIN.low) / 1000,
    maxSeconds: atWorst === null ? null : (waitMs + atWorst * intervalMs * MARGIN.high) / 1000,
  });
  const ends = rates && rates.pages >= MIN_JUDGED_PAGES && rates.foundPerPage < MAX_FOUND_PER_PAGE;
  const range = timeFor(queued, ends ? queued / (1 - rates.foundPerPage) : null);
  return rounded(budget === null ? range : within(range, timeFor(budget, budget)));
}

/** Ranges that run side by side end with the last. It is named after the one that may take longest. */
export function longestOf(ranges: TimeLeft[]): TimeLeft | null {
  // A small host that is still growing must not hide the end of a crawl that has hours to go.
  const latest = ({ minSeconds, maxSeconds }: TimeLeft): number => maxSeconds ?? minSeconds / (1 - MAX_FOUND_PER_PAGE);
  const deciding = ranges.reduce<TimeLeft | null>((a, b) => (a && latest(a) >= latest(b) ? a : b), null);
  if (!deciding) return null;
  const minSeconds = ranges.reduce((longest, range) => Math.max(longest, range.minSeconds), 0);
  return { ...deciding, minSeconds };
}

/** A crawl lasts as long as its slowest host. */
export function slowestHost(hosts: Pick<HostRow, 'host' | 'timeLeft'>[]): TimeLeft | null {
  return longestOf(hosts.flatMap(({ host, timeLeft }) => (timeLeft ? [{ ...timeLeft, host, limit: null }] : [])));
}

/** The slowest host's time, unless a limit ends the crawl sooner. `secondsToLimit` is what the time limit leaves. */
export function crawlTimeLeft(
  slowest: TimeLeft | null,
  { counts, revisits, pagesPerSecond }: Pick<Status, 'counts' | 'revisits' | 'pagesPerSecond'>,
  { maxPages }: Pick<CrawlSettings, 'maxPages'>,
  secondsToLimit: number | null,
): Pick<Status, 'timeLeft' | 'secondsLeft'> {
  const limits: TimeLeft[] = [];
  if (secondsToLimit !== null)
    limits.push({ minSeconds: secondsToLimit, maxSeconds: secondsToLimit, host: null, limit: 'time' });
  if (maxPages !== null && pagesPerSecond > 0) {
    const seconds = Math.max(0, maxPages - countDone({ counts, revisits })) / pagesPerSecond;
    limits.push({ minSeconds: seconds * MARGIN.low, maxSeconds: seconds * MARGIN.high, host: null, limit: 'pages' });
  }
  let timeLeft = slowest;
  for (const limit of limits) {
    if (!timeLeft) break;
    const decides = (limit.maxSeconds ?? 0) < (timeLeft.maxSeconds ?? Infinity);
    timeLeft = { ...(decides ? limit : timeLeft), ...rounded(within(timeLeft, limit)) };
  }
  const ends = timeLeft?.maxSeconds ?? null;
  return { timeLeft, secondsLeft: timeLeft && ends !== null ? Math.round((timeLeft.minSeconds + ends) / 2) : null };
}

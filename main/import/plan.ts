// What an archive does not say, and a crawl must know: where it started, and when each visit began.
import { originOf, toAddress } from '../url/canonical.ts';
import { isPost } from '../url/post.ts';
import { headerValue } from '../util/headers.ts';
import { isHtml, isRobotsFile, isSuccessful, type Capture } from './capture.ts';
import { orderAt, type Catalog, type Order } from './catalog.ts';

const MAX_ROOTS = 1000;
/** Within one run, a browser or a crawler may well fetch the same page twice. */
const MIN_VISIT_GAP_MS = 3_600_000;
const FRONT_PAGE = /^https?:\/\/[^/]+\/(?:index\.\w+)?$/;

export interface ImportPlan {
  roots: string[];
  /** The first visit is not among these. Each takes the captures from its `from` on. */
  recrawls: { from: Order; startedAt: number }[];
  firstAt: number;
  lastAt: number;
}

const isDocument = (capture: Capture): boolean =>
  isSuccessful(capture) &&
  (isHtml(capture) || /^(?:application\/pdf|text\/plain)/i.test(headerValue(capture.headers, 'content-type') ?? ''));

/** One start URL for each site that was visited for its own sake. An embedded player must not bring its whole site into scope. */
class RootFinder {
  /** Null for a site that another led to. A lower score is a likelier start. */
  private readonly sites = new Map<string, { href: string; score: number } | null>();

  add(capture: Capture): void {
    const { url, status, requestHeaders } = capture;
    const referrer = headerValue(requestHeaders, 'referer');
    const isStart = isSuccessful(capture) ? isHtml(capture) : status < 400 && !referrer;
    const origin = originOf(url.key);
    const best = this.sites.get(origin);
    if (!isStart || isPost(url.href) || best === null || (!best && this.sites.size >= MAX_ROOTS)) return;
    const score = (referrer ? 2 : 0) + (FRONT_PAGE.test(url.key) ? 0 : 1);
    if (!best && referrer && originOf(referrer) !== origin) this.sites.set(origin, null);
    else if (!best || score < best.score) this.sites.set(origin, { href: url.href, score });
  }

  get roots(): string[] {
    return [...this.sites.values()].flatMap((site) => site?.href ?? []);
  }
}

type Earlier = { order: Order; at: number; file: string; digest?: string; status: number };
type Pause = { order: Order; at: number; length: number };

/** A visit begins where a page is captured again: in another file, much later, or with other content. */
class VisitFinder {
  readonly starts: ImportPlan['recrawls'] = [];
  private readonly earlier;
  /** Each is longer than all that came after it, so the first after a capture is the longest since. */
  private readonly pauses: Pause[] = [];
  private readonly fileStarts = new Map<string, Pause>();
  private lastAt = 0;

  constructor(catalog: Catalog) {
    this.earlier = catalog.scratch.table<Earlier>();
  }

  /** `declared` is the latest start that one of our own exports has stated. */
  add(order: Order, capture: Capture, declared: Order): void {
    const { url, at, digest, status, place, isOwn } = capture;
    const pause = { order, at, length: at - this.lastAt };
    this.lastAt = at;
    while ((this.pauses.at(-1)?.length ?? Infinity) <= pause.length) this.pauses.pop();
    this.pauses.push(pause);
    if (!this.fileStarts.has(place.file)) this.fileStarts.set(place.file, pause);

    const before = this.earlier.get(url.href);
    if (before || isDocument(capture)) this.earlier.set(url.href, { order, at, file: place.file, digest, status });
    if (!before || before.order < declared || before.order < (this.starts.at(-1)?.from ?? '')) return;
    // After a server's error, the next capture is another try.
    if (before.status >= 500 || before.status === 429) return;
    const differs = status !== before.status || digest !== before.digest || capture.revisit?.isNotModified;
    const isOtherFile = place.file !== before.file;
    if (!isOtherFile && (isOwn || !(differs || at - before.at >= MIN_VISIT_GAP_MS))) return;
    const candidates = [...(isOtherFile ? [this.fileStarts.get(place.file) ?? pause] : []), ...this.pauses];
    const start = candidates.find((one) => one.order > before.order) ?? pause;
    this.starts.push({ from: start.order, startedAt: start.at });
  }
}

/** `pause` is awaited now and then. */
export async function planImport(catalog: Catalog, pause: () => Promise<void> | undefined): Promise<ImportPlan> {
  const times = new Set(catalog.crawls.flatMap(({ recrawls }) => recrawls));
  const declared = [...times]
    .sort((one, other) => one - other)
    .map((startedAt) => ({ from: orderAt(startedAt), startedAt }));
  const [roots, visits] = [new RootFinder(), new VisitFinder(catalog)];
  let first: Capture | undefined;
  let [lastAt, passed] = [0, 0];
  for (const [order, record] of catalog.inOrder()) {
    await pause();
    const capture = isRobotsFile(record) ? undefined : catalog.resolve(record);
    if (!capture) continue;
    [first, lastAt] = [first ?? capture, capture.at];
    while ((declared[passed]?.startedAt ?? Infinity) <= capture.at) passed++;
    if (!capture.isOwn) roots.add(capture);
    visits.add(order, capture, declared[passed - 1]?.from ?? '');
  }
  const stated = catalog.crawls.flatMap((crawl) => crawl.roots).filter((root) => toAddress(root));
  const listed = stated.length > 0 ? stated : [...catalog.listedPages.values()];
  const listedSites = new Set(listed.map((root) => originOf(toAddress(root)?.key ?? '')));
  // A list of pages is whole, so any other site in that archive was only embedded.
  const found =
    stated.length === 0 && listed.length > 0 ? [] : roots.roots.filter((root) => !listedSites.has(originOf(root)));
  const all = [...new Set([...listed, ...found])];
  return {
    roots: !first ? [] : all.length > 0 ? all : [first.url.href],
    recrawls: [...declared, ...visits.starts].sort((one, other) => (one.from < other.from ? -1 : 1)),
    firstAt: first?.at ?? 0,
    lastAt,
  };
}

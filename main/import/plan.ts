// What an archive does not say, and a crawl must know: where it started, and when each visit began.
import { originOf, toAddress } from '../url/canonical.ts';
import { isPost } from '../url/post.ts';
import { headerValue } from '../util/headers.ts';
import { isHtml, isRobotsFile, isSuccessful, type Capture } from './capture.ts';
import { orderAt, type Catalog } from './catalog.ts';
import { VisitFinder, type VisitStart } from './visits.ts';

const MAX_ROOTS = 1000;
const FRONT_PAGE = /^https?:\/\/[^/]+\/(?:index\.\w+)?$/;

export interface ImportPlan {
  roots: string[];
  /** The first visit is not among these. */
  recrawls: VisitStart[];
  firstAt: number;
  lastAt: number;
}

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

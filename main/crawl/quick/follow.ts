// Where a quick recrawl goes on from a page that it has fetched. New URLs are followed as in any crawl.
import type { PageLink } from '../../model/link.ts';
import type { ClaimedUrl, KnownUrl } from '../../model/records.ts';
import type { ReadResult } from '../read-result.ts';
import type { Lookups } from '../storage.ts';
import { isPagerLink, nextPageOf, pageNumberIn, serialOf, withPageNumber } from './paging.ts';

/** How many pages of a list a post may have moved down since it was last seen. */
const MAX_PAGES_MOVED = 10;
/** A generator that stamps every entry with the time of the request says nothing of any page. */
const MIN_RESTAMPED = { entries: 20, share: 0.9 };

export interface QuickStep {
  /** The answer, with the links that are to be followed. */
  parsed: ReadResult | null;
  /** The known URLs to ask for again. With `modifiedAt`, only if they were last fetched before that. */
  revisits: { key: string; modifiedAt?: number }[];
}

interface Answer {
  url: ClaimedUrl;
  parsed: ReadResult | null;
  stored?: ReadResult;
}

interface QuickSetup {
  lookups: Pick<Lookups, 'known'>;
  /** URLs with a higher id were found in this recrawl. */
  lastUrlId: number;
  isInScope(key: string): boolean;
}

/** `view?id=7&page=2` is the post that we have as `view?id=7&page=1`, which newer posts have pushed down. */
async function withKnownAddresses(from: string, links: PageLink[], { lookups }: QuickSetup): Promise<PageLink[]> {
  const page = pageNumberIn(from) ?? 1;
  const earlierPages = Array.from({ length: Math.min(page - 1, MAX_PAGES_MOVED) }, (_, back) => page - 1 - back);
  const spellings = links.map((link) =>
    pageNumberIn(link.key) === page && serialOf(link.key) > 0 && !isPagerLink(from, link)
      ? [page, ...earlierPages, page + 1, null].map((number) => withPageNumber(link.key, number))
      : [],
  );
  const known = await lookups.known(spellings.flat());
  return links.map((link, index) => {
    const key = spellings[index]?.find((spelling) => known.has(spelling));
    return key === undefined || key === link.key ? link : { ...link, key, href: key };
  });
}

/** The entries whose `lastmod` differs from that in the stored sitemap, or else is later than their last fetch. */
function modifiedEntries(links: PageLink[], stored: PageLink[]): QuickStep['revisits'] {
  const before = new Map(stored.map(({ key, modifiedAt }) => [key, modifiedAt]));
  const modified = links.filter(({ key, modifiedAt }) => modifiedAt !== undefined && modifiedAt !== before.get(key));
  const redated = modified.filter(({ key, sitemap }) => !sitemap && before.get(key) !== undefined);
  if (redated.length >= Math.max(MIN_RESTAMPED.entries, MIN_RESTAMPED.share * links.length)) return [];
  return modified.map(({ key, modifiedAt }) => (before.get(key) === undefined ? { key, modifiedAt } : { key }));
}

export async function quickStep({ url, parsed, stored }: Answer, setup: QuickSetup): Promise<QuickStep> {
  if (parsed?.kind === 'sitemap') return { parsed, revisits: modifiedEntries(parsed.links, stored?.links ?? []) };
  if (parsed?.kind !== 'page') return { parsed, revisits: [] };

  let links = await withKnownAddresses(url.key, parsed.links, setup);
  const entries = links.filter(
    (link) => !link.chrome && !link.nofollow && setup.isInScope(link.key) && !isPagerLink(url.key, link),
  );
  const known = await setup.lookups.known(entries.map(({ key }) => key));
  // A feed or the front page may have led to a new post a moment ago.
  const isNew = (found?: KnownUrl): boolean => !found || found.id > setup.lastUrlId;
  const hasNews = entries.some(({ key }) => isNew(known.get(key)));
  // Where pages are named by a cursor, as in `?before=493`, one new post gives every page a new address.
  const isUnseenLaterPage = !url.isRevisit && url.referrer && isPagerLink(url.referrer.key, { ...url, text: 'next' });
  if (!hasNews && isUnseenLaterPage && entries.some(({ key }) => serialOf(key) > 0))
    links = links.filter((link) => !isPagerLink(url.key, link));
  const next = hasNews ? nextPageOf(url.key, links) : undefined;
  return { parsed: { ...parsed, links }, revisits: next ? [{ key: next.key }] : [] };
}

import type { PageLink } from '../../model/link.ts';
import { listsPages, type ClaimedUrl, type Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { originOf } from '../../url/canonical.ts';
import { isCommentsFeed } from '../admission/feeds.ts';
import { isAttachment } from '../assets/attachments.ts';
import { decideIndexing, exclusionIn } from '../index-verdict.ts';
import type { ReadPage } from '../read-result.ts';
import { failureOf } from '../revisits.ts';
import { findCopies } from './copies.ts';
import { noContent, withParseEvidence } from './verdicts.ts';
import type { Visit, VisitResult } from './visit.ts';

/** Redirects and refreshes in a row. Past this, a refresh is a link and makes no root, so an endless chain is judged. */
const MAX_ROOT_HOPS = 4;

function followLinks(visit: Visit, page: ReadPage): PageLink[] {
  const links = page.directives.nofollow ? page.links.map((link) => ({ ...link, nofollow: true })) : page.links;
  const takesAssets = visit.policy.settings.assets !== 'off';
  for (const link of links) visit.followLink(link, takesAssets && isAttachment(link) ? 'asset' : 'page', link.nofollow);
  // A crawl that checks a site asks for the canonical too, though nothing may link to it.
  const { checkLinks, assets } = visit.policy.settings;
  if (page.canonical && (checkLinks || assets === 'check')) visit.followLink(page.canonical, 'page', false);
  return page.feeds ? [...links, ...followFeeds(visit, page, page.feeds)] : links;
}

function followFeeds(visit: Visit, { links, directives }: ReadPage, named: PageLink[]): PageLink[] {
  const { url, policy } = visit;
  // A server that answers every address with a page would name `feed/feed/` in the page at `feed/`.
  if (policy.settings.sitemaps === 'off' || listsPages(url.role)) return [];
  const isCrawledAsLink = (feed: PageLink): boolean =>
    links.some(({ key }) => key === feed.key) && policy.isInScope({ ...feed, role: 'page' });
  const feeds = named.filter((feed) => !isCommentsFeed(feed) && !isCrawledAsLink(feed));
  for (const feed of feeds) visit.followLink(feed, 'feed', feed.nofollow || directives.nofollow);
  return feeds.filter((feed) => !links.some(({ key }) => key === feed.key));
}

/** Returns where the page leads. Where a root leads is a root too, as after a redirect. */
function followTarget(visit: Visit, { refresh, forward, directives }: ReadPage): Address | null {
  const { key, role, hops } = visit.url;
  const passesOnRoot = role === 'root' && !directives.nofollow && hops < MAX_ROOT_HOPS;
  const target = refresh ?? (passesOnRoot ? forward : null);
  if (!target || target.key === key) return null;
  if (passesOnRoot) visit.followRedirect(target, hops + 1);
  return target;
}

/** A page that is empty without its scripts, and whose scripts hung or crashed. It is not tried again by itself. */
function decideUnrendered(visit: Visit, page: ReadPage, { reason, evidence }: Omit<Verdict, 'state'>): VisitResult {
  const verdict: Verdict = { state: 'failed', reason, evidence };
  if (visit.url.earlier?.evidence?.rendered) return { verdict: failureOf(visit.url, verdict) };
  return { verdict, content: { ...noContent, checksum: page.checksum, links: followLinks(visit, page) } };
}

/**
 * By the bytes alone: main/changes compares the rest. A page that our own rules kept out for a while has not changed by
 * coming back. One that answered 404 has.
 */
function isSameAnswer({ earlier, version, status }: ClaimedUrl, page: ReadPage): boolean {
  if (page.checksum !== version?.checksum) return false;
  return earlier ? (earlier.reason === 'noindex') === page.directives.noindex : (status ?? 0) < 400;
}

/** Attachments are often one form filled in anew, so they count as files. One that leads on could be a maze's page. */
function observePage(visit: Visit, page: ReadPage, exactCopyOf: Address | undefined): void {
  const newLinks = visit.draft.newAmong(page.links);
  const leadsOn = (): boolean => [...newLinks].some((key) => originOf(key) === originOf(visit.url.key));
  if (!page.file?.isAttachment || leadsOn()) visit.observe({ page, newLinks, exactCopyOf: exactCopyOf?.key ?? null });
  // The detectors would take a file that they know for a wasted request, though its text has changed.
  else if (!visit.url.version) visit.observe();
}

/** Shows a page to the detectors, decides whether it is indexed, and follows its links. */
export function decidePage(visit: Visit, page: ReadPage): VisitResult {
  if (page.rendering?.kind === 'failed' && page.needsScript) return decideUnrendered(visit, page, page.rendering);
  const { url, draft } = visit;
  const { title, checksum, directives } = page;
  const { gist, similarity } = page.fingerprints;
  const { exactCopyOf, canonical, canonicalCopies } = findCopies(url, page, draft.similarPages);
  const asBefore = url.earlier !== null && gist === url.version?.gist;
  if (!asBefore) observePage(visit, page, exactCopyOf);

  const facts = {
    noindex: directives.noindex,
    hasNoText: page.hasNoText,
    exactCopyOf,
    canonical,
    isCanonicalOfOthers: canonicalCopies.length > 0,
  };
  // The detectors do not see an unchanged page again, so what they said of it stands.
  const exclusion = asBefore && url.earlier ? exclusionIn(url.earlier) : visit.assessment?.exclude;
  const { verdict, copyOf = null } = decideIndexing({
    ...facts,
    exclusion,
    exempt: page.file?.isAttachment || visit.policy.exempts(url),
  });
  const indexed = verdict.state === 'indexed';
  if (indexed) for (const { id } of canonicalCopies) draft.updates.push({ id, ...decideIndexing({ canonical: url }) });
  const entry = { document: page.document, noarchive: directives.noarchive };
  if ((verdict.reason === 'near-copy' || verdict.reason === 'view') && copyOf !== null) {
    const otherwise = { verdict: withParseEvidence(decideIndexing(facts).verdict, page), entry };
    draft.nearCopies.push({
      id: url.id,
      of: copyOf,
      similarity,
      revisit: url.version !== null && !asBefore && verdict.reason === 'near-copy',
      otherwise,
    });
  }

  const target = followTarget(visit, page);
  const links = visit.followAssets(followLinks(visit, page), page);
  return {
    verdict: withParseEvidence(verdict, page),
    content: {
      title,
      checksum,
      gist,
      similarity,
      canonical: page.canonical && page.canonical.key !== url.key ? page.canonical.key : null,
      copyOf,
      target: target?.key ?? null,
      links,
      entry: indexed ? entry : null,
    },
    change: visit.change(isSameAnswer(url, page)),
  };
}

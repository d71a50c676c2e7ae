// What a page lacks, or has in common with others.
import { LARGE_PAGE_BYTES, MAX_CLICKS, SLOW_PAGE_MS, type FindingKind } from '../../../shared/report.ts';
import { lazyFinding, withoutText, type LazyFinding } from '../lazy-finding.ts';
import { longHash } from '../pages/facts.ts';
import { referrersOf } from './referrers.ts';
import { isHtml, type SiteUrl } from '../site/site-url.ts';
import type { Site } from '../site/site.ts';

function groupsOf<Name>(pages: SiteUrl[], nameOf: (page: SiteUrl) => Name | undefined): Map<Name, SiteUrl[]> {
  const groups = new Map<Name, SiteUrl[]>();
  for (const page of pages) {
    const name = nameOf(page);
    if (name && !groups.get(name)?.push(page)) groups.set(name, [page]);
  }
  return groups;
}

export function copies({ pages, originals, urls }: Site): LazyFinding[] {
  const groups = [...groupsOf(pages, ({ id }) => originals.get(id))].sort(([one], [other]) => one - other);
  return groups.flatMap(([id, group]) => {
    const original = urls.get(id);
    return original ? lazyFinding('copies', original, { pages: group.length + 1 }, withoutText(group)) : [];
  });
}

export function* slowOrLarge({ pages }: Site): Generator<LazyFinding> {
  for (const page of pages) {
    const { ms = 0, bytes = 0 } = page.version ?? {};
    if (ms >= SLOW_PAGE_MS) yield lazyFinding('slow-pages', page, { ms });
    if (bytes >= LARGE_PAGE_BYTES && isHtml(page)) yield lazyFinding('large-pages', page, { bytes });
  }
}

function* repeated(
  kind: FindingKind,
  fact: string,
  groups: Map<string, SiteUrl[]>,
  textOf: (page: SiteUrl) => string,
): Generator<LazyFinding> {
  for (const [text, [first, ...others]] of groups)
    if (first && others.length > 0)
      yield {
        ...lazyFinding(kind, first, { [fact]: textOf(first), pages: others.length + 1 }, withoutText(others)),
        subject: longHash(text).toString(36),
      };
}

export function* titles({ indexable }: Site): Generator<LazyFinding> {
  for (const page of indexable) if (page.title === '') yield lazyFinding('missing-titles', page);
  const titleOf = ({ title }: SiteUrl): string => title ?? '';
  yield* repeated('repeated-titles', 'title', groupsOf(indexable, titleOf), titleOf);
}

export function* descriptionsAndHeadings({ indexable, policy }: Site): Generator<LazyFinding> {
  // A page that names another as canonical has asked not to be listed itself. But a preview of a site names the live one.
  const pages = indexable.filter(
    ({ facts, canonical, evidence }) =>
      facts && !facts.isShell && !evidence.needsScript && !(canonical && policy.coversSite(canonical)),
  );
  for (const fact of ['description', 'heading'] as const) {
    const textOf = ({ facts }: SiteUrl): string => facts?.[fact] ?? '';
    for (const page of pages) if (!textOf(page)) yield lazyFinding(`missing-${fact}s`, page);
    // A name such as "Linux" is rightly the same in every translation.
    const groups = groupsOf(pages, (page) => textOf(page) && `${page.facts?.language} ${textOf(page)}`);
    yield* repeated(`repeated-${fact}s`, fact, groups, textOf);
  }
}

export function* hardToFind(site: Site): Generator<LazyFinding> {
  const { pages, indexable, clicks, inSitemap, visited } = site;
  for (const page of pages)
    if (inSitemap.has(page.id) && !visited.has(page.id))
      yield lazyFinding('orphans', page, {}, referrersOf(site, page.id));
  for (const page of indexable) {
    const depth = clicks.get(page.id) ?? 0;
    if (depth > MAX_CLICKS) yield lazyFinding('deep-pages', page, { clicks: depth }, referrersOf(site, page.id));
  }
}

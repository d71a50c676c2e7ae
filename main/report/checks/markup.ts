// Faults in what pages have written. One that the template repeats on every page is one finding, with those pages.
import type { Finding, FindingKind } from '../../../shared/report.ts';
import { hashText } from '../../crawl/traps/features/hash.ts';
import { toAddress } from '../../url/canonical.ts';
import { lazyFinding, type LazyFinding } from '../lazy-finding.ts';
import type { Mention } from '../pages/facts.ts';
import { spellingsOf } from '../pages/hrefs.ts';
import { referrersOf } from './referrers.ts';
import { routeFrom } from '../site/snapshot.ts';
import { isRedirect, type SiteUrl } from '../site/site-url.ts';
import type { Site } from '../site/site.ts';
import { isBroken } from './link-faults.ts';

function byAddress(
  site: Site,
  kind: FindingKind,
  pages: SiteUrl[],
  mentionsIn: (page: SiteUrl) => Mention[],
): LazyFinding[] {
  const holders = new Map<string, Finding['related']>();
  for (const page of pages)
    for (const [url, text] of mentionsIn(page)) {
      const known = holders.get(url);
      if (!known) holders.set(url, [{ url: page.url, text }]);
      else if (known.at(-1)?.url !== page.url) known.push({ url: page.url, text });
    }
  const isBlocked = (url: string): boolean => {
    const address = toAddress(url);
    return address !== null && site.policy.blockedBy(address) !== null;
  };
  return [...holders].flatMap(([url, related]) => (isBlocked(url) ? [] : lazyFinding(kind, { url }, {}, related)));
}

export function mistypedLinks(site: Site): LazyFinding[] {
  const isListedAsBroken = (href: string): boolean => {
    const known = site.byKey.get(toAddress(href)?.key ?? '');
    return known !== undefined && isBroken(site, known);
  };
  return byAddress(site, 'mistyped-links', site.pages, ({ facts }) =>
    (facts?.mistypedLinks ?? []).filter(([href]) => !isListedAsBroken(href)),
  );
}

/** A fragment is dead only if its page was read, and can be seen whole without scripts or was rendered. */
export function deadFragments(site: Site): LazyFinding[] {
  const readable = new Set(site.pages);
  const anchors = new Map<string, Set<number> | null>();
  function anchorsAt(key: string): Set<number> | null {
    const start = site.byKey.get(key);
    const route = start ? routeFrom(site, start) : [];
    const page = route.at(-1);
    // A browser takes the fragment along through a redirect, unless that has its own. A refresh drops it.
    const losesFragment = route.some((url) => isRedirect(url) && (url.version?.setsFragment || url.facts));
    if (!page?.facts || !readable.has(page) || losesFragment || page.evidence.login) return null;
    return page.facts.isShell || page.evidence.needsScript ? null : new Set(page.facts.anchors);
  }
  return byAddress(site, 'dead-fragments', site.pages, ({ facts }) =>
    (facts?.fragmentLinks ?? []).flatMap(([link, text]): Mention[] => {
      const mark = link.indexOf('#');
      const [key, spellings] = [link.slice(0, mark), spellingsOf(link.slice(mark + 1))];
      if (!anchors.has(key)) anchors.set(key, anchorsAt(key));
      const names = anchors.get(key);
      if (!names || spellings.some((name) => names.has(hashText(name)))) return [];
      return [[new URL(`#${link.slice(mark + 1)}`, site.byKey.get(key)?.url).href, text]];
    }),
  );
}

const unlabelled = (urls: string[] = []): Mention[] => urls.map((url) => [url, '']);

export function imagesWithoutAlt(site: Site): LazyFinding[] {
  const pages = site.pages.filter(({ id }) => !site.originals.has(id));
  return byAddress(site, 'missing-alt', pages, ({ facts }) => unlabelled(facts?.imagesWithoutAlt));
}

export async function insecureResources(site: Site): Promise<LazyFinding[]> {
  const inPages = byAddress(site, 'insecure-resources', site.pages, ({ facts }) =>
    unlabelled(facts?.insecureResources),
  );
  const sheets = site.all.filter(
    ({ id, key, reason }) => reason === 'stylesheet' && key.startsWith('https:') && site.visited.has(id),
  );
  const named = new Set(await site.linkTargets(sheets.map(({ id }) => id)));
  const inSheets = site.all.filter(({ id, key }) => named.has(id) && key.startsWith('http:'));
  const isSecure = ({ url }: { url: string }): boolean => url.startsWith('https:');
  // An address that is secure as written may still redirect to one that is not.
  const redirected = site.all
    .filter((url) => isRedirect(url) && isSecure(url) && site.isLoaded(url) && site.visited.has(url.id))
    .flatMap((url) => routeFrom(site, url).find((stop) => !isSecure(stop)) ?? []);
  return [
    ...inPages,
    ...redirected.map((url) => lazyFinding('insecure-resources', url, {}, referrersOf(site, url.id))),
    ...inSheets.map((url) => lazyFinding('insecure-resources', url, {}, referrersOf(site, url.id, isSecure))),
  ];
}

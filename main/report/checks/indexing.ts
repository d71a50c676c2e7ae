// Addresses that a site gives to search engines: canonicals, translations and the entries of sitemaps.
import { lazyFinding, type LazyFinding } from '../lazy-finding.ts';
import type { Mention } from '../pages/facts.ts';
import { referrersOf } from './referrers.ts';
import { routeFrom } from '../site/snapshot.ts';
import { isRedirect, isSitemap, type SiteUrl } from '../site/site-url.ts';
import type { Site } from '../site/site.ts';
import { isBroken } from './link-faults.ts';

/** A language, perhaps with a script and a region. The United Kingdom is `GB`, and the EU is no region. */
const LANGUAGE_TAG = /^(?:x-default|[a-z]{2,3}(?:-[a-z]{4})?(?:-(?!uk$|eu$)[a-z]{2}|-\d{3})?)$/i;
/** Countries that are often written for their language: `jp` for `ja`, `kr` for `ko`. */
const COUNTRY_AS_LANGUAGE = /^(?:cn|cz|dk|gb|gr|jp|kr|ua|us|vn)(?:-|$)/i;

type TargetFault = 'broken' | 'redirects' | 'noindex' | 'disallowed' | 'not-canonical';

/** Why a search engine would not list this address. Null also where the crawl has not found out. */
function faultOf(site: Site, target: SiteUrl | undefined): TargetFault | null {
  if (!target) return null;
  if (routeFrom(site, target).some((url) => isBroken(site, url))) return 'broken';
  if (isRedirect(target)) return 'redirects';
  if (target.reason === 'noindex') return 'noindex';
  // Another site may shut us out and let search engines in.
  if (target.reason === 'robots-disallowed') return site.policy.coversSite(target.key) ? 'disallowed' : null;
  return target.canonical === null ? null : 'not-canonical';
}

export function* canonicals(site: Site): Generator<LazyFinding> {
  for (const page of site.pages) {
    // An exact copy repeats the tag of its original.
    if (page.canonical === null || page.reason === 'noindex' || page.reason === 'exact-copy') continue;
    const target = site.byKey.get(page.canonical);
    const fault = faultOf(site, target);
    if (target && fault)
      yield lazyFinding('bad-canonicals', page, { fault: `canonical-${fault}`, to: target.url }, [
        { url: target.url, text: '' },
      ]);
  }
}

/** The keys of the pages that it names as translations. A redirect or a copy stands for its page here. */
function namedBy(site: Site, { facts }: SiteUrl): Set<string | null | undefined> {
  return new Set(
    facts?.translations.flatMap(([key]) => {
      const named = site.byKey.get(key);
      const end = named && routeFrom(site, named).at(-1);
      return end ? [end.key, end.canonical, site.urls.get(end.copyOf ?? 0)?.key] : [];
    }),
  );
}

type Returns = Map<SiteUrl, ReturnType<typeof namedBy>>;

function translationFault(site: Site, page: SiteUrl, [key, language]: Mention, returns: Returns): string | null {
  if (!LANGUAGE_TAG.test(language) || COUNTRY_AS_LANGUAGE.test(language)) return 'bad-code';
  const target = key === page.key ? undefined : site.byKey.get(key);
  const fault = faultOf(site, target);
  // The default is often a page that picks a language and redirects, and has no translations of its own.
  if (language.toLowerCase() === 'x-default') return fault === 'broken' ? fault : null;
  if (fault || !target?.facts || target.facts.isShell) return fault;
  if (!returns.has(target)) returns.set(target, namedBy(site, target));
  return returns.get(target)?.has(page.key) ? null : 'no-return';
}

export function* translations(site: Site): Generator<LazyFinding> {
  const returns: Returns = new Map();
  for (const page of site.pages) {
    if (page.canonical !== null || page.reason === 'noindex' || page.reason === 'exact-copy') continue;
    const faulty = (page.facts?.translations ?? []).flatMap(([key, language]) => {
      const fault = translationFault(site, page, [key, language], returns);
      return fault ? { fault, url: site.byKey.get(key)?.url ?? key, text: language } : [];
    });
    if (!faulty[0]) continue;
    const facts = { fault: `hreflang-${faulty[0].fault}`, language: faulty[0].text };
    yield lazyFinding(
      'bad-hreflang',
      page,
      facts,
      faulty.map(({ url, text }) => ({ url, text })),
    );
  }
}

export function sitemapEntries(site: Site): LazyFinding[] {
  const sitemaps = new Set(site.all.filter(isSitemap).map(({ id }) => id));
  return site.all.flatMap((url) => {
    const fault = site.inSitemap.has(url.id) && url.role !== 'sitemap' && faultOf(site, url);
    if (!fault) return [];
    const listing = referrersOf(site, url.id, ({ id }) => sitemaps.has(id));
    return lazyFinding('sitemap-faults', url, { fault: `entry-${fault}` }, listing);
  });
}

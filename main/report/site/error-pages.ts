// Error pages with status 200: those that say so, and those that also came from an address where no page can be.
import { saysMissing } from '../pages/notice.ts';
import { isHtml, wasRead, type SiteUrl } from './site-url.ts';
import type { Snapshot } from './snapshot.ts';
import { ownCharactersAmong } from './template.ts';

/** With more text of its own, a page that is titled "Page not found" is an article, and a line does not speak for it. */
const MAX_NOTICE_CHARS = { title: 600, line: 200 };
/** A longer page may be a real one that the server falls back on, unless several addresses show it. */
const MAX_LONE_ERROR_PAGE_CHARS = 1200;
const MAX_LABELS_READ = 20;
const STATUS_PATH = /\/(?:status|codes?|https?)\/4\d\d\/?$/i;
const STATUS_LABEL = /\b4(?:04|10)\b/;

/** A page about error 404 is linked as such: "404 Not Found", or `/status/404`. */
async function isAboutTheError({ views }: Snapshot, { id, key }: SiteUrl): Promise<boolean> {
  const links = (await views.referrers(id, 0, MAX_LABELS_READ)).rows.filter(({ state }) => state !== 'redirected');
  return links.some(({ text }) => STATUS_PATH.test(key) || (STATUS_LABEL.test(text) && saysMissing(text)));
}

/** An app answers every address under its own with itself, and `page.php/logo.png` is `page.php`. */
const standsInFor = (page: SiteUrl, other: SiteUrl): boolean =>
  other.key.startsWith(`${page.key.replace(/(?:\/index\.\w+|\/)?(?:\?.*)?$/, '')}/`);

/** Servers fall back on these too, and they stay what they are. */
const isReal = ({ role, key, evidence, facts }: SiteUrl): boolean =>
  role === 'root' || new URL(key).pathname === '/' || evidence.login === true || facts?.isShell === true;

/** The pages that have one text. A page may be in several groups. */
function groupsOf(pages: SiteUrl[]): SiteUrl[][] {
  const groups = new Map<string, SiteUrl[]>();
  for (const page of pages) {
    const { id, reason, copyOf, version, facts } = page;
    const original = reason === 'exact-copy' || reason === 'near-copy' ? (copyOf ?? id) : id;
    for (const name of [`copy ${original}`, version?.body, facts?.wording && `wording ${facts.wording}`])
      if (name && !groups.get(name)?.push(page)) groups.set(name, [page]);
  }
  return [...groups.values()].filter(({ length }) => length > 1);
}

/** `isFalseAsset`: it came in the place of an image or the like. */
export async function findErrorPages(site: Snapshot, isFalseAsset: (url: SiteUrl) => boolean): Promise<Set<number>> {
  const pages = [...site.urls.values()].filter(
    (url) => wasRead(url) || url.reason === 'soft-404' || url.reason === 'empty-page',
  );
  const ownCharacters = ownCharactersAmong(pages.filter(({ state }) => state === 'indexed'));
  const isExempt = ({ role, key, url }: SiteUrl): boolean =>
    role === 'root' || site.policy.isAllowed({ key, href: url });
  // Such as the message of a search box, which a stylesheet hides until it is needed.
  const isLineInTemplate = pages.some(({ role, facts }) => role === 'root' && facts?.notice === 'line');
  const errorPages = new Set<number>();
  for (const page of pages) {
    const notice = page.facts?.notice;
    const mayTell = notice && !(notice === 'line' && isLineInTemplate) && !isExempt(page);
    const isNotice = mayTell && ownCharacters(page) <= MAX_NOTICE_CHARS[notice];
    if (page.reason === 'soft-404' || (isNotice && !(await isAboutTheError(site, page)))) errorPages.add(page.id);
  }

  const cannotBePage = (url: SiteUrl): boolean =>
    isFalseAsset(url) || (url.role === 'sitemap' && url.key.endsWith('.xml') && isHtml(url));
  for (const page of pages) if (cannotBePage(page) && !isFalseAsset(page)) errorPages.add(page.id);
  for (const group of groupsOf(pages)) {
    // A page that the others name as canonical is the real one that they fall back on.
    const canonicals = new Set(group.map(({ canonical }) => canonical));
    const others = group.filter((page) => !cannotBePage(page));
    const [first] = others;
    if (!first || others.some(isReal)) continue;
    const isWitness = (url: SiteUrl): boolean => cannotBePage(url) && !others.some((page) => standsInFor(page, url));
    const isLikely = others.length > 1 || first.facts?.notice || ownCharacters(first) <= MAX_LONE_ERROR_PAGE_CHARS;
    if (others.some(({ id }) => errorPages.has(id)) || (isLikely && group.some(isWitness)))
      for (const page of others) if (!isExempt(page) && !canonicals.has(page.key)) errorPages.add(page.id);
  }
  return errorPages;
}

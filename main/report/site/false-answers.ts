// Answers with status 200 that are not what was asked for. The crawl knows an error page only once several addresses
// have shown it; the report has the whole site to go by.
import { decodeLeniently } from '../../url/shapes.ts';
import { longHash } from '../pages/facts.ts';
import { isHtml, isRedirect, wasRead, type SiteUrl } from './site-url.ts';
import type { Snapshot } from './snapshot.ts';

export type AssetFault = 'asset-is-page' | 'asset-leads-to-page' | 'empty-image';

export interface FalseAnswers {
  errorPages: Set<number>;
  assetFaults: Map<number, AssetFault>;
  /** Whether a page or a stylesheet loads it, rather than links to it. */
  isLoaded(url: SiteUrl): boolean;
}

const MAX_ERROR_PAGE_CHARS = 1200;
const MAX_HOPS = 25;
const MAX_LABELS_READ = 20;
const IMAGE_NAME = /\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp)(?:$|\?)/i;
const NAMES_THE_ERROR = /(?<!\d)(?:404|410)(?!\d)|not.?found|error|찾을 수 없|오류|에러/i;

/** The URLs that a visitor passes, beginning with this one. It stops before a URL that it has passed. */
export function routeFrom({ urls }: Snapshot, start: SiteUrl): SiteUrl[] {
  const route = [start];
  for (let last = start; isRedirect(last) && route.length < MAX_HOPS;) {
    const next = urls.get(last.target ?? 0);
    if (!next || route.includes(next)) break;
    route.push((last = next));
  }
  return route;
}

/** A browser shows an image by its bytes, whatever its type says, so the body decides where there is one. */
const answersWithPage = (url: SiteUrl): boolean =>
  url.state !== 'failed' &&
  url.state !== 'redirected' &&
  (url.facts !== null || (isHtml(url) && (url.title !== null || url.reason === 'checked') && !url.version?.body));

function isEmptyImage({ key, status, reason, evidence, version }: SiteUrl): boolean {
  if (status !== 200 || !version || !(version.type.startsWith('image/') || IMAGE_NAME.test(key))) return false;
  return version.isEmpty || evidence.falseImage === 'empty' || (reason === 'saved' && version.bytes === 0);
}

function assetFaultOf(site: Snapshot, url: SiteUrl, isLoaded: boolean): AssetFault | null {
  if (isEmptyImage(url)) return 'empty-image';
  if (url.evidence.falseImage === 'html') return 'asset-is-page';
  // A link to `report.pdf` may lead to a page about the file, but not to a copy of some other page.
  if (!isLoaded) return url.state === 'duplicate' && isHtml(url) && isLinkedFile(url) ? 'asset-is-page' : null;
  // A script that a server makes often goes out under the server's default type.
  const isMadeScript = !IMAGE_NAME.test(url.key) && url.state !== 'duplicate' && !url.title && !url.facts?.heading;
  if (answersWithPage(url)) return isMadeScript ? null : 'asset-is-page';
  const end = routeFrom(site, url).at(-1);
  return end && end !== url && answersWithPage(end) && !end.evidence.login ? 'asset-leads-to-page' : null;
}

const isLinkedFile = ({ key }: SiteUrl): boolean =>
  /\.(?!html?$|php$|aspx?$|jsp$)\w{2,5}$/i.test(new URL(key).pathname);

/** A page about error 404 is linked as such: "404 Not Found", or `/status/404`. A redirect has no label. */
async function isAboutTheError({ views }: Snapshot, { id, key }: SiteUrl): Promise<boolean> {
  const links = (await views.referrers(id, 0, MAX_LABELS_READ)).rows.filter(({ state }) => state !== 'redirected');
  const path = decodeLeniently(new URL(key).pathname);
  // In `/posts/404` it is only a number.
  const isNamed = NAMES_THE_ERROR.test(path.replace(/(?<!\/(?:status|codes?|https?|errors?))\/\d+\/?$/i, ''));
  return (isNamed && links.length > 0) || links.some(({ text }) => NAMES_THE_ERROR.test(text));
}

/** An app answers every address under its own with itself, and `page.php/logo.png` is `page.php`. */
const standsInFor = (page: SiteUrl, asset: SiteUrl): boolean =>
  asset.key.startsWith(page.key.replace(/(?:index\.\w+)?(?:\?.*)?$/, ''));

/** Pages with one text are all error pages if one of them is known to be, or was sent in the place of an image. */
function spreadToCopies(pages: SiteUrl[], { errorPages, assetFaults }: FalseAnswers): void {
  const groups = new Map<string | number, SiteUrl[]>();
  const add = (name: string | number, page: SiteUrl): unknown =>
    groups.get(name)?.push(page) ?? groups.set(name, [page]);
  for (const page of pages) {
    if ((page.facts?.characters ?? 0) > MAX_ERROR_PAGE_CHARS) continue;
    if (page.version?.body) add(page.version.body, page);
    add(page.reason === 'exact-copy' || page.reason === 'near-copy' ? (page.copyOf ?? page.id) : page.id, page);
  }
  for (const group of groups.values()) {
    const asset = group.find(({ id }) => assetFaults.has(id));
    const others = group.filter(({ id }) => !assetFaults.has(id));
    const isReal = (page: SiteUrl): boolean =>
      page.role === 'root' || page.evidence.login === true || page.facts?.isShell === true;
    if (others.some(isReal)) continue;
    const isKnown = group.some(({ id }) => errorPages.has(id));
    if (isKnown || (asset && !others.some((page) => standsInFor(page, asset))))
      for (const { id } of others) errorPages.add(id);
  }
}

export async function findFalseAnswers(site: Snapshot): Promise<FalseAnswers> {
  const urls = [...site.urls.values()];
  const loaded = new Set<number>();
  for (const { facts } of urls) for (const hash of facts?.loads ?? []) loaded.add(hash);
  const inStyles = new Set(
    await site.linkTargets(urls.filter((url) => url.reason === 'stylesheet').map(({ id }) => id)),
  );
  const isLoaded = ({ id, key, role }: SiteUrl): boolean =>
    role === 'asset' && (inStyles.has(id) || loaded.has(longHash(key)));
  const found: FalseAnswers = { errorPages: new Set(), assetFaults: new Map(), isLoaded };

  const pages = urls.filter((url) => wasRead(url) || url.reason === 'soft-404' || url.reason === 'empty-page');
  for (const page of pages) {
    const isExempt = page.role === 'root' || site.policy.isAllowed({ key: page.key, href: page.url });
    const saysMissing = page.facts?.saysMissing && !isExempt;
    if (page.reason === 'soft-404' || (saysMissing && !(await isAboutTheError(site, page))))
      found.errorPages.add(page.id);
  }
  for (const url of urls) {
    const fault = url.role === 'asset' && assetFaultOf(site, url, isLoaded(url));
    // An error page is listed at its own address, with the pages that lead there.
    const endsInError = fault === 'asset-leads-to-page' && found.errorPages.has(routeFrom(site, url).at(-1)?.id ?? 0);
    if (fault && !endsInError) found.assetFaults.set(url.id, fault);
  }
  spreadToCopies(pages, found);
  return found;
}

// Answers with status 200 that are not what was asked for. The crawl knows an error page only once several addresses
// have shown it; the report has the whole site to go by.
import { longHash } from '../pages/facts.ts';
import { findErrorPages } from './error-pages.ts';
import { isHtml, wasRead, type SiteUrl } from './site-url.ts';
import { routeFrom, type Snapshot } from './snapshot.ts';

export type AssetFault = 'asset-is-page' | 'asset-is-text' | 'asset-leads-to-page' | 'empty-image';

export interface FalseAnswers {
  errorPages: Set<number>;
  assetFaults: Map<number, AssetFault>;
  /** Whether a page or a stylesheet loads it, rather than links to it. */
  isLoaded(url: SiteUrl): boolean;
}

/** What a stylesheet names counts as an image: a font is no text either. */
type Use = 'image' | 'code' | 'link';

const IMAGE_NAME = /\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp)(?:$|\?)/i;
const STYLE_CODE_NAME = /\.(?:css|htc)(?:$|\?)/i;
const FILE_NAME = /\.(?!html?$|php$|aspx?$|jsp$)\w{2,5}$/i;

/** A browser shows an image by its bytes, whatever its type says, so the body decides where there is one. */
const answersWithPage = (url: SiteUrl): boolean =>
  url.state !== 'failed' &&
  url.state !== 'redirected' &&
  (url.facts !== null || (isHtml(url) && (url.title !== null || url.reason === 'checked') && !url.version?.body));

function isEmptyImage({ key, status, reason, evidence, version }: SiteUrl): boolean {
  if (status !== 200 || !version || !(version.type.startsWith('image/') || IMAGE_NAME.test(key))) return false;
  return version.isEmpty || evidence.falseImage === 'empty' || (reason === 'saved' && version.bytes === 0);
}

function assetFaultOf(site: Snapshot, url: SiteUrl, use: Use): AssetFault | null {
  if (isEmptyImage(url)) return 'empty-image';
  // A counter answers so, and has no name of an image.
  if (url.status === 204 && !IMAGE_NAME.test(url.key)) return null;
  if (url.evidence.falseImage === 'html') return 'asset-is-page';
  // A link to `report.pdf` may lead to a page about the file, but not to a copy of some other page.
  if (use === 'link')
    return url.state === 'duplicate' && isHtml(url) && FILE_NAME.test(new URL(url.key).pathname)
      ? 'asset-is-page'
      : null;
  const isImage = use === 'image' || IMAGE_NAME.test(url.key);
  // A script that a server makes often goes out under the server's default type.
  const isMadeScript = !isImage && url.state !== 'duplicate' && !url.title && !url.facts?.heading;
  if (answersWithPage(url)) return isMadeScript ? null : 'asset-is-page';
  const isText = url.version?.type === 'application/json' || (url.version?.type === 'text/plain' && wasRead(url));
  if (isImage && url.status === 200 && isText) return 'asset-is-text';
  const end = routeFrom(site, url).at(-1);
  return end && end !== url && answersWithPage(end) && !end.evidence.login ? 'asset-leads-to-page' : null;
}

async function findUses(site: Snapshot, urls: SiteUrl[]): Promise<(url: SiteUrl) => Use> {
  const images = new Set(urls.flatMap(({ facts }) => facts?.images ?? []));
  const loads = new Set(urls.flatMap(({ facts }) => facts?.loads ?? []));
  const sheets = urls.filter(({ reason }) => reason === 'stylesheet');
  const inStyles = new Set(await site.linkTargets(sheets.map(({ id }) => id)));
  return ({ id, key, role }) => {
    if (role !== 'asset') return 'link';
    const hash = longHash(key);
    if (images.has(hash) || (inStyles.has(id) && !STYLE_CODE_NAME.test(key))) return 'image';
    return inStyles.has(id) || loads.has(hash) ? 'code' : 'link';
  };
}

export async function findFalseAnswers(site: Snapshot): Promise<FalseAnswers> {
  const urls = [...site.urls.values()];
  const useOf = await findUses(site, urls);
  const assetFaults = new Map<number, AssetFault>();
  for (const url of urls) {
    const fault = url.role === 'asset' && assetFaultOf(site, url, useOf(url));
    if (fault) assetFaults.set(url.id, fault);
  }
  const errorPages = await findErrorPages(site, ({ id }) => assetFaults.get(id) === 'asset-is-page');
  return { errorPages, assetFaults, isLoaded: (url) => useOf(url) !== 'link' };
}

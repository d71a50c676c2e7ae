// What more than one detector asks of a probe.
import { headerValue } from '../../../util/headers.ts';
import { areScattered, leadsOnward } from '../features/made-up-urls.ts';
import { findNoise, type Noise } from '../features/noise.ts';
import type { UrlFeatures } from '../features/url.ts';
import type { HostModel } from './host.ts';
import type { FetchedPage } from './page.ts';

/** Fewer changing words are a quotation or an advertisement, even beside links that carry a fresh session token. */
const MIN_REWRITTEN_WORDS = 24;
/** Scripts that send Last-Modified at all mostly send the present moment. */
const MIN_FILE_AGE_MS = 2000;

type OnNoise = (noise: Noise | null, linksChanged: boolean) => void;

/** A static file does not change by itself, so it is not worth a second fetch. */
export function isStaticFile({ observation: { headers } }: FetchedPage): boolean {
  const timeOf = (name: string): number => Date.parse(headerValue(headers, name) ?? '');
  return timeOf('date') - timeOf('last-modified') > MIN_FILE_AGE_MS;
}

/**
 * Fetches a page again on behalf of the space `id`, and tells what changed by itself, if anything.
 * Where most of its text changes and its links do too, that is no noise but perhaps a generator.
 */
export function refetch(host: HostModel, id: number, { url, links, content }: FetchedPage, receive: OnNoise): void {
  const before = new Set(links.map(({ key }) => key));
  host.probe(`again ${id}`, url.key, 'same-page-again', (result) => {
    host.noiseMasks.refetched.add(id);
    if (result === 'not-allowed' || !result.page || !content) return receive(null, false);
    const noise = findNoise(url.patternId, content.fingerprints, result.page.fingerprints);
    const linksChanged = result.page.links.some(({ key }) => !before.has(key));
    const isRewritten = linksChanged && noise.words >= Math.max(content.fresh.all / 2, MIN_REWRITTEN_WORDS);
    receive(noise.spots.length === 0 || isRewritten ? null : noise, linksChanged);
  });
}

/** Whether the unknown links of a made-up page go further than back to real pages, session tokens aside. */
export function linksGoOn({ parameters }: HostModel, madeUp: UrlFeatures, links: UrlFeatures[]): boolean {
  const from = parameters.withoutIdleTokens(madeUp);
  return links.some((link) => leadsOnward(from, parameters.withoutIdleTokens(link))) || areScattered(madeUp, links);
}

import { IgnoredParameters } from '../crawl/rules/ignored-parameters.ts';
import type { Selected } from '../report/storage.ts';
import { normalizeEscapes, toAddress } from '../url/canonical.ts';
import type { ArchiveSource } from './storage.ts';

const MAX_COPIES_READ = 100;

export type SitemapSource = Pick<ArchiveSource, 'views' | 'policy'>;

/** Whether `other` is `key` with some of its parameters left out. */
function isShorterForm(other: string, key: string): boolean {
  const [[otherPath, ...kept], [path, ...parameters]] = [other.split(/[?&;]/), key.split(/[?&;]/)];
  return otherPath === path && kept.length < parameters.length && kept.every((one) => parameters.includes(one));
}

/**
 * A page is stored under the first address that led to it, which may hold a campaign's name or a session id. The result
 * gives each page's address without those, or null if another page is listed under that. Ask it once for each page.
 */
export async function cleanAddresses({
  views,
  policy,
}: SitemapSource): Promise<(page: Selected<'indexed'>) => Promise<string | null>> {
  const sessionTokens = (await views.detections())
    .filter(({ kind, standing, evidence }) => kind === 'session-token' && standing !== 'released' && evidence.name)
    .map(({ host, evidence }) => `${host}?${String(evidence.name).replace(/^;/, '')}`)
    .filter((rule) => /\?[\w.-]+$/.test(rule));
  const idle = new IgnoredParameters([...policy.settings.ignoreParam, ...sessionTokens]);
  const listed = new Set<string>();

  return async ({ id, key, url, canonical }) => {
    if (!/[?;]/.test(key)) return normalizeEscapes(url) === key ? url : key;
    const copies = (await views.copiesOf(id, MAX_COPIES_READ)).flatMap((copy) => toAddress(copy) ?? []);
    const forms = [
      idle.fold({ key, href: key })?.address.key ?? key,
      canonical ?? key,
      ...copies.map((copy) => copy.key),
    ];
    const [clean] = forms.filter((form) => isShorterForm(form, key)).sort((one, other) => one.length - other.length);
    const state = clean === undefined ? undefined : (await views.url(clean))?.state;
    // A site that insists on its token answers the bare address with a redirect or an error.
    if (clean === undefined || state === 'redirected' || state === 'failed' || state === 'blocked')
      return normalizeEscapes(url) === key ? url : key;
    if (state === 'indexed' || listed.has(clean)) return null;
    listed.add(clean);
    return clean;
  };
}

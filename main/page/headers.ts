import { isUtf8 } from 'node:buffer';
import type { HeaderList } from '../../shared/urls.ts';
import type { Address } from '../url/address.ts';
import { toAddress } from '../url/canonical.ts';
import { leadsToPage, refreshTarget } from './links.ts';
import type { ParsedPage, ReadTask } from './page.ts';
import { toLanguage } from './text.ts';

const LINK_VALUE = /<([^<>]*)>((?:"[^"]*"|[^,"<])*)/g;
const RELATION = /;\s*rel\s*=\s*(?:"([^"]*)"|([^;\s]+))/i;

/** Adds what Link, Refresh and Content-Language say. As in a browser, Refresh comes before a meta refresh. */
export function applyHeaders(page: ParsedPage, { url, headers }: ReadTask): void {
  for (const [, href = '', parameters = ''] of valuesOf(headers, 'link').join().matchAll(LINK_VALUE)) {
    const [, quoted, bare] = RELATION.exec(parameters) ?? [];
    const relations = (quoted ?? bare ?? '').toLowerCase().split(/\s+/);
    if (relations.includes('canonical')) page.canonical ??= toAddress(href, url);
    if (leadsToPage(relations, /;\s*hreflang\s*=/i.test(parameters))) addLink(page, href, url, true);
  }
  const target = refreshTarget(valuesOf(headers, 'refresh')[0] ?? '');
  if (target !== null) page.refresh = addLink(page, target, url, false) ?? page.refresh;
  page.language ??= toLanguage(valuesOf(headers, 'content-language')[0]);
}

function addLink({ links }: ParsedPage, href: string, url: string, chrome: boolean): Address | null {
  const address = toAddress(href, url);
  if (!address || address.key === toAddress(url)?.key) return null;
  const known = links.find(({ key }) => key === address.key);
  if (known) Object.assign(known, { nofollow: false, chrome: known.chrome && chrome });
  else links.push({ ...address, text: '', nofollow: false, chrome });
  return address;
}

function valuesOf(headers: HeaderList, name: string): string[] {
  return headers.filter(([written]) => written.toLowerCase() === name).map(([, value]) => asUtf8(value));
}

/** Node reads headers as Latin-1, but servers write `Refresh: 0; url=/가` in UTF-8. */
function asUtf8(value: string): string {
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes) && bytes.toString('latin1') === value ? bytes.toString() : value;
}

import { isUtf8 } from 'node:buffer';
import type { HeaderList } from '../../shared/urls.ts';
import type { Address } from '../url/address.ts';
import { toAddress } from '../url/canonical.ts';
import { headerValues } from '../util/headers.ts';
import { isStub } from './is-stub.ts';
import { addLink, leadsToPage, refreshTarget, reloadsSoon } from './links.ts';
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
    if (leadsToPage(relations, /;\s*hreflang\s*=/i.test(parameters))) addTarget(page, href, url, true);
  }
  const [refresh = ''] = valuesOf(headers, 'refresh');
  if (reloadsSoon(refresh, url) && isStub(page)) page.reloads = true;
  const target = refreshTarget(refresh);
  if (target !== null) page.refresh = addTarget(page, target, url, false) ?? page.refresh;
  page.language ??= toLanguage(valuesOf(headers, 'content-language')[0]);
}

function addTarget(page: ParsedPage, href: string, url: string, chrome: boolean): Address | null {
  const address = toAddress(href, url);
  if (!address || address.key === toAddress(url)?.key) return null;
  addLink(page, address, chrome);
  return address;
}

function valuesOf(headers: HeaderList, name: string): string[] {
  return headerValues(headers, name).map(asUtf8);
}

/** Node reads headers as Latin-1, but servers write `Refresh: 0; url=/가` in UTF-8. */
function asUtf8(value: string): string {
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes) && bytes.toString('latin1') === value ? bytes.toString() : value;
}

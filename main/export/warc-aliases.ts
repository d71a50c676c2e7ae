// The crawl fetches a page once, whatever the addresses by which it is linked. A replay tool knows nothing of tracking
// parameters or session ids, and asks for each as it is written. Only the stored bodies still have those spellings.
import { LRUCache } from 'lru-cache';
import { decodeLocation } from '../crawl/fetch/headers.ts';
import { sortable, type Scratch, type ScratchTable } from '../model/scratch.ts';
import { decodeBody } from '../page/decode.ts';
import { resolveHref } from '../page/links.ts';
import { contentTypeOf, isStylesheet, sniffFormat } from '../page/sniff.ts';
import { Lookup } from '../replay/lookup.ts';
import { rewriteCss } from '../replay/rewrite/css.ts';
import { baseOf, rewriteHtml } from '../replay/rewrite/html.ts';
import type { Rewrite } from '../replay/rewrite/reference.ts';
import type { Address } from '../url/address.ts';
import { toAddress, withoutFragment } from '../url/canonical.ts';
import { isPost } from '../url/post.ts';
import { hasRoute } from '../url/routes.ts';
import { headerValue } from '../util/headers.ts';
import type { ArchiveSource, StoredFetch } from './storage.ts';
import { payloadOf } from './warc-fetches.ts';
import type { Payload } from './warc-record.ts';

/** A site's menu is on every page, and need be stored only once. */
const MAX_RECENT_ADDRESSES = 5000;

function addressesIn(body: Buffer, contentType: string | null, url: string): Address[] {
  const isCss = isStylesheet(contentType, new URL(url).pathname);
  const format = isCss ? 'css' : sniffFormat(body, contentType);
  if (format !== 'css' && format !== 'html' && format !== 'xhtml') return [];
  const { text, encoding } = decodeBody(body, contentType);
  const written = new Set<string>();
  const collect: Rewrite = ({ href }) => void written.add(withoutFragment(href));
  if (isCss) rewriteCss(text, collect);
  else rewriteHtml(text, collect, { xhtml: format === 'xhtml' });
  const base = isCss ? url : baseOf(text, url);
  return [...written].flatMap((href) => resolveHref(href, base, encoding) ?? []);
}

/** Gathers the addresses that the written records link to, and finds the captures that stand for those not written. */
export class Aliases {
  /** From each address as it is requested to its key. */
  private readonly linked: ScratchTable<string>;
  private readonly linkedKeys: ScratchTable<0>;
  /** From a key to the address under which it was written. */
  private readonly written: ScratchTable<string>;
  /** By key and id. */
  private readonly fetches: ScratchTable<StoredFetch>;
  private readonly recent = new LRUCache<string, true>({ max: MAX_RECENT_ADDRESSES });

  constructor(
    private readonly source: ArchiveSource,
    scratch: Scratch,
  ) {
    this.linked = scratch.table();
    this.linkedKeys = scratch.table();
    this.written = scratch.table();
    this.fetches = scratch.table();
  }

  isWritten(key: string): boolean {
    return this.written.has(key);
  }

  isLinked(key: string): boolean {
    return this.linkedKeys.has(key);
  }

  /** For each fetch that is written. `payload` is its body. */
  async add(fetch: StoredFetch, payload: Payload): Promise<void> {
    const { id, key, url, status, responseHeaders: headers, dom } = fetch;
    if (status === 304) return;
    this.written.set(key, url);
    if (!isPost(url) && !hasRoute(url)) {
      this.fetches.set(`${key} ${sortable(id)}`, { ...fetch, requestHeaders: [] });
      if (key !== url) this.link([{ key, href: key }]);
    }
    const location = headerValue(headers, 'location');
    this.link([location && toAddress(decodeLocation(location), url)].filter((address) => !!address));
    await this.linkFrom(payload, contentTypeOf({ headers }), url);
    await this.linkFrom(payloadOf(this.source.views, dom, url), 'text/html; charset=utf-8', url);
  }

  /** Each address that has no record, with each answer of the URL that stands for it that differs from the one before. */
  async *missing(): AsyncGenerator<{ alias: string; fetch: StoredFetch }> {
    for (const [href, key] of this.linked.entries()) {
      const own = this.written.get(key);
      if (own === href || isPost(href) || this.source.policy.blockedBy({ key, href }) !== null) continue;
      const target = own === undefined ? await this.standIn({ key, href }) : key;
      let before: string | undefined;
      for (const [, fetch] of target === undefined ? [] : this.fetches.entries(`${target} `)) {
        const location = headerValue(fetch.responseHeaders, 'location');
        const answer = `${fetch.status} ${fetch.body} ${location}`;
        const leadsToItself = location !== undefined && toAddress(decodeLocation(location), href)?.href === href;
        if (answer !== before && !leadsToItself) yield { alias: href, fetch };
        before = answer;
      }
    }
  }

  /** The key of the URL that was fetched in place of this one, as the crawl has learnt or was told. */
  private async standIn(address: Address): Promise<string | undefined> {
    const { views, policy } = this.source;
    const mayHaveOne =
      /;\w+=/.test(address.key) || policy.ignored.fold(address) || (await views.url(address.key))?.reason === 'alias';
    const answer = mayHaveOne ? await new Lookup(this.source).answer(address) : undefined;
    return answer && answer.kind !== 'missing' ? answer.capture.key : undefined;
  }

  /** Markup is stored in one part, so a large file's others need not be read. */
  private async linkFrom(payload: Payload, contentType: string | null, url: string): Promise<void> {
    for await (const part of payload()) return this.link(addressesIn(part, contentType, url));
  }

  private link(addresses: Address[]): void {
    for (const { key, href } of addresses) {
      if (this.recent.get(href)) continue;
      this.recent.set(href, true);
      if (this.linked.add(href, key)) this.linkedKeys.add(key, 0);
    }
  }
}

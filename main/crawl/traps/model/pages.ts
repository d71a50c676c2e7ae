import { hashText } from '../features/hash.ts';
import type { UrlFeatures } from '../features/url.ts';
import { ModelPart } from './base.ts';

const URLS = { max: 20_000, maxOthers: 4000, bytesEach: 150 };
/** Far beyond any budget, so it only ends a walk up the parents where a hash collision has made a loop of them. */
const MAX_ANCESTORS = 256;
const LinkedFrom = { redundantPage: 1, novelPageToo: 2 } as const;

/** Used as the id of the page that first showed a root's text, which is mostly the site's template. */
export const TEMPLATE = 1;

/** What is known of single URLs, by `url.id`. */
export class Pages extends ModelPart {
  /** The URLs of the latest pages, except copies without a query. */
  readonly urls = this.tables.records<string>('urls', URLS.max, URLS.bytesEach);
  /** Those of the latest other requests: copies, files, failures and probes. */
  private readonly otherUrls = this.tables.records<string>('otherUrls', URLS.maxOthers, URLS.bytesEach);
  /** The pattern of every fetched URL. */
  readonly patterns = this.tables.map('patterns');
  readonly novel = this.tables.set('novel');
  /** Of a redundant page: whether it led to a novel one, the page that led to it, its cluster, and its `counterOf`. */
  readonly ledToNovel = this.tables.set('ledToNovel');
  readonly parents = this.tables.map('parents');
  readonly clusters = this.tables.map('clusters');
  readonly counters = this.tables.map('counters');
  /** URLs that pass any hold, because they were chosen as samples. */
  readonly samples = this.tables.set('samples');
  private readonly linkedFrom = this.tables.map('linkedFrom');

  isFetched(url: UrlFeatures): boolean {
    return this.patterns.has(url.id);
  }

  /** Call it once a request has been observed. `id` tells a second request for one URL from the first. */
  addRequest(id: number, key: string): void {
    if (!this.urls.get(id)) this.otherUrls.edit(id, key);
  }

  /** The URLs of the latest requests, of any kind. */
  requests(): string[] {
    const pages = this.urls.entries().filter(([id]) => id !== TEMPLATE);
    return [...pages, ...this.otherUrls.entries()].map(([, key]) => key);
  }

  isProductive(pageId: number): boolean {
    return this.novel.has(pageId) || this.ledToNovel.has(pageId);
  }

  /** This page and its parents, back to the last productive one. */
  unproductiveChain(pageId: number): number[] {
    const chain: number[] = [];
    for (let id = pageId; id && chain.length < MAX_ANCESTORS && !this.isProductive(id); id = this.parents.get(id))
      chain.push(id);
    return chain;
  }

  addLinkFromRedundantPage(url: UrlFeatures): void {
    this.linkedFrom.set(url.id, LinkedFrom.redundantPage);
  }

  /** A URL's lineage names only the first page that linked to it, so a later link from a novel page is noted here. */
  addLinksFromNovelPage(links: readonly { key: string }[]): void {
    for (const id of links.map(({ key }) => hashText(key)))
      if (this.linkedFrom.has(id)) this.linkedFrom.set(id, LinkedFrom.novelPageToo);
  }

  hasLinkFromNovelPage(url: UrlFeatures): boolean {
    return this.linkedFrom.get(url.id) >= LinkedFrom.novelPageToo;
  }
}

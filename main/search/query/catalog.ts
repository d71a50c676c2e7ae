import { setImmediate } from 'node:timers/promises';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { IndexChanges, PageFacts, SearchSource, StoredUrl } from '../index/storage.ts';
import { withCapacity } from '../index/typed-arrays.ts';
import { PageGroups } from './page-groups.ts';

export interface SearchedCrawl {
  id: string;
  source: SearchSource;
  /** The headings to show in place of titles that other pages have too. */
  ownTitles?(ids: number[]): Promise<Map<number, string>>;
  isBlocked(address: Address): boolean;
  /** While this stays the same, `isBlocked` is asked only once about each page. Without it, at every search. */
  rulesVersion?: string | number;
  /** The ids of the pages that the latest recrawl found so. */
  pagesFound?(change: 'new' | 'changed'): Promise<number[]>;
}

/** A page's own URL, or that of one of its copies. */
export interface PageUrl extends StoredUrl {
  host: string;
  /** The last answer of `isBlocked`, and the version of the rules that gave it. */
  ruledOut: boolean;
  ruledAt: number;
}

export interface Page extends PageUrl, Omit<PageFacts, 'copies'> {
  copies: readonly PageUrl[];
  /** Its pair filter, once a phrase has needed it and if the cache is not full. */
  pairs: Uint8Array | null;
}

const NO_COPIES: readonly PageUrl[] = [];
const MAX_CACHED_PAIR_BYTES = 48 * 2 ** 20;

/** The document table of one crawl, in memory. Each page has a slot: a small number that indexes a query's arrays. */
export class Catalog {
  readonly pages: (Page | undefined)[] = [];
  readonly totals = { pages: 0, length: 0, titleLength: 0 };
  /** By slot, and apart from `pages`, since reading 100,000 objects for each word of a query is slow. */
  readonly lengths: number[] = [];
  readonly pageRanks: number[] = [];
  revision = 0;
  /** Under the rules of the latest `visibilityTest`. */
  groups = new PageGroups();
  /** By URL id, each slot plus one. */
  private slots = new Int32Array(1024);
  /** Interned, so that the pages of a host share one string. */
  private readonly hosts = new Map<string, string>();
  private rules: { version: SearchedCrawl['rulesVersion']; stamp: number } = { version: undefined, stamp: 0 };
  private pairBytes = 0;
  private ranks: IndexChanges['ranks'] = null;

  constructor(readonly epoch: string) {}

  /** -1 for a URL that was never in the index. */
  slotOf(id: number): number {
    return (this.slots[id] ?? 0) - 1;
  }

  apply({ pages, removed, ranks, revision, more }: IndexChanges): void {
    for (const id of removed) this.drop(id);
    for (const facts of pages) this.put(facts);
    this.revision = revision;
    // Ranks may arrive before some of their pages.
    this.ranks = ranks ?? this.ranks;
    if (more || !this.ranks) return;
    const { ids, ranks: values } = this.ranks;
    ids.forEach((id, at) => {
      const slot = this.slotOf(id);
      if (slot >= 0) this.pageRanks[slot] = values[at] ?? 1;
    });
    this.ranks = null;
  }

  /** A phrase of common words needs the filter of nearly every page, and reading them is most of its time. */
  cachePairFilter(page: Page, pairs: Uint8Array): void {
    // While it was read, another search may have cached it, or the page may have been replaced.
    if (page.pairs || this.pages[this.slotOf(page.id)] !== page || this.pairBytes >= MAX_CACHED_PAIR_BYTES) return;
    this.pairBytes += pairs.length;
    page.pairs = pairs;
  }

  /** Makes the test, for one search, of whether a URL is off the blacklist. */
  visibilityTest(crawl: SearchedCrawl): (url: PageUrl) => boolean {
    const version = crawl.rulesVersion;
    if (version === undefined || version !== this.rules.version) {
      this.rules = { version, stamp: this.rules.stamp + 1 };
      this.groups = new PageGroups();
    }
    const { stamp } = this.rules;
    return (url) => {
      if (url.blocked) return false;
      if (url.ruledAt !== stamp) {
        url.ruledOut = crawl.isBlocked(url);
        url.ruledAt = stamp;
      }
      return !url.ruledOut;
    };
  }

  private drop(id: number): Page | undefined {
    const page = this.pages[this.slotOf(id)];
    if (!page) return undefined;
    this.pages[this.slotOf(id)] = undefined;
    this.groups.drop(this.slotOf(id));
    this.count(page, -1);
    this.pairBytes -= page.pairs?.length ?? 0;
    return page;
  }

  private put(facts: PageFacts): void {
    const { id, copies } = facts;
    const earlier = this.drop(id);
    this.slots = withCapacity(this.slots, id + 1);
    this.slots[id] ||= this.pages.length + 1;
    // Spelled out: a spread would give 100,000 objects a slow and bulky shape.
    const page: Page = {
      id,
      key: facts.key,
      href: facts.href,
      host: this.hostOf(facts.key),
      blocked: facts.blocked,
      ruledOut: false,
      ruledAt: 0,
      gone: facts.gone,
      spam: facts.spam,
      language: facts.language,
      date: facts.date,
      depth: facts.depth,
      length: facts.length,
      titleLength: facts.titleLength,
      listing: facts.listing,
      untranslated: facts.untranslated,
      digest: facts.digest,
      pairs: null,
      copies: copies.length > 0 ? copies.map((copy) => this.urlOf(copy)) : NO_COPIES,
    };
    this.pages[this.slotOf(id)] = page;
    this.lengths[this.slotOf(id)] = page.length;
    if (!earlier) this.pageRanks[this.slotOf(id)] = 1;
    this.count(page, 1);
  }

  private urlOf({ key, href, blocked }: StoredUrl): PageUrl {
    return { key, href, blocked, host: this.hostOf(key), ruledOut: false, ruledAt: 0 };
  }

  private hostOf(key: string): string {
    const name = hostnameOf(key);
    const known = this.hosts.get(name);
    if (known === undefined) this.hosts.set(name, name);
    return known ?? name;
  }

  private count(page: Page, step: 1 | -1): void {
    this.totals.pages += step;
    this.totals.length += step * page.length;
    this.totals.titleLength += step * page.titleLength;
  }
}

const catalogs = new WeakMap<SearchSource, Promise<Catalog | undefined>>();

async function catchUp(source: SearchSource, known: Catalog | undefined): Promise<Catalog> {
  for (let catalog = known; ;) {
    const changes = await source.changes(catalog?.revision ?? 0);
    if (catalog && catalog.epoch !== changes.epoch) {
      catalog = undefined;
      continue;
    }
    catalog ??= new Catalog(changes.epoch);
    catalog.apply(changes);
    if (!changes.more) return catalog;
    // A million pages take seconds, and the other screens' queries share this thread.
    await setImmediate();
  }
}

/** The source's catalog, brought up to date. The first call reads it whole. */
export function catalogOf(source: SearchSource): Promise<Catalog> {
  const current = Promise.resolve(catalogs.get(source)).then((known) => catchUp(source, known));
  // After a failure the next call starts from nothing.
  const orNone = current.catch(() => undefined);
  catalogs.set(source, orNone);
  return current;
}

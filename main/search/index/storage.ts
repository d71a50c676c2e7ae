import type { SearchDocument, SpamSignal } from '../../model/search-document.ts';
import type { Address } from '../../url/address.ts';

/** One of the URLs under which a page was found. */
export interface StoredUrl extends Address {
  blocked: boolean;
}

/** What filtering and ranking need of every page. Search keeps these in memory. */
export interface PageFacts
  extends
    StoredUrl,
    Pick<SearchDocument, 'language' | 'date' | 'length' | 'titleLength' | 'listing' | 'untranslated' | 'digest'> {
  id: number;
  depth: number;
  gone: boolean;
  /** It has spam signals, and the operator has not overruled them. */
  spam: boolean;
  /** At most `MAX_COPIES`, oldest first. */
  copies: readonly StoredUrl[];
}

export const MAX_COPIES = 1000;
export const MAX_READ_LINKS = 50;

/** PageRank for each page, where the average is 1. */
export interface PageRanks {
  ids: Int32Array;
  ranks: Float32Array;
}

export interface IndexChanges {
  /** Identifies the index. When it changes, all that was read of the index before is void. */
  epoch: string;
  /** To pass as `since` next time. */
  revision: number;
  pages: PageFacts[];
  removed: number[];
  /** Null if they have not changed. */
  ranks: PageRanks | null;
  /** There are further changes. */
  more: boolean;
}

export interface Posting {
  key: string;
  /** May name pages that are gone from the index. */
  ids: ArrayLike<number>;
}

export interface PageDetails {
  title: string;
  sketch: Uint8Array;
  signals: SpamSignal[];
  overruled: boolean;
  /** False for noarchive. */
  archived: boolean;
}

/**
 * What search needs of one crawl. Keys are opaque here (main/search/index/keys.ts), and pages are named by their URL's
 * id. A writer may be at work between any two calls, so a map may lack a page that was asked for.
 */
export interface SearchSource {
  /** What changed after a revision; everything, for 0. */
  changes(since: number): Promise<IndexChanges>;
  /** The posting lists of the keys with this prefix: the first `limit` of page text, and as many of anchor text. */
  postings(prefix: string, limit: number): Promise<Posting[]>;
  /** The keys of page text with one of these prefixes, and their document frequencies. At most `limit` a prefix. */
  vocabulary(prefixes: string[], limit: number): Promise<{ key: string; pages: number }[]>;
  /** Whether an older analyser made an entry that can be made again from its capture. */
  hasStaleEntries(): Promise<boolean>;
  details(ids: number[]): Promise<Map<number, PageDetails>>;
  /** The different texts of the first `MAX_READ_LINKS` links to each page, and of as many to its copies. */
  linkTexts(ids: number[]): Promise<Map<number, string[]>>;
  pairFilters(ids: number[]): Promise<Map<number, Uint8Array>>;
  /** Each page's `SearchDocument.text`, followed by the packed body that its `textBase` names; none for noarchive. */
  packedTexts(ids: number[]): Promise<Map<number, Uint8Array>>;
  /** For exports. `text` is null for noarchive. */
  textOf(
    urlIds: number[],
  ): Promise<Map<number, { title: string; text: string | null; language: string | null; date: string | null }>>;
}

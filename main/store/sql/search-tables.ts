// What the search tables of both stores have in common.
import type { SpamSignal } from '../../model/search-document.ts';
import type { PageRanks } from '../../search/index/storage.ts';

/** The inverted indexes: of a page's own words, and of the anchor text of links to it. */
export const KEY_TABLES = ['search_words', 'search_anchors'] as const;
export type KeyTable = (typeof KEY_TABLES)[number];

/** The id in `search_changes` that means that PageRank has changed. No URL has it. */
export const RANKS_ID = 0;

/** How many changes a reader takes in one query. */
export const CHANGES_PER_READ = 5000;

export const signalsToJson = (signals: SpamSignal[]): string | null =>
  signals.length > 0 ? JSON.stringify(signals) : null;

/** From the one row of `search_ranks`. The bytes are copied, since a driver's buffer may not be aligned. */
export function toPageRanks(row: Record<'ids' | 'ranks', Uint8Array> | undefined): PageRanks | null {
  const aligned = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;
  return row ? { ids: new Int32Array(aligned(row.ids)), ranks: new Float32Array(aligned(row.ranks)) } : null;
}

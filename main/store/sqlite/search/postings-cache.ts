import { LRUCache } from 'lru-cache';
import type { Posting } from '../../../search/index/storage.ts';
import type { Connection } from '../connection.ts';

const MAX_CACHED_IDS = 8_000_000;
/** What a key costs beside its ids, counted in ids. */
const KEY_COST = 50;

type ReadPostings = (prefix: string, limit: number) => Posting[];

/** Caches posting lists until the database changes: common words are in most queries, and their lists are long. */
export function cachingPostings(db: Connection, read: ReadPostings): ReadPostings {
  const cache = new LRUCache<string, Posting[]>({
    maxSize: MAX_CACHED_IDS,
    sizeCalculation: (postings) => postings.reduce((sum, { ids }) => sum + ids.length + KEY_COST, KEY_COST),
  });
  let version: number | undefined;
  return (prefix, limit) => {
    const now = db.get<{ n: number }>('SELECT data_version + total_changes() AS n FROM pragma_data_version')?.n;
    if (now !== version) cache.clear();
    version = now;
    const postings = cache.get(`${limit} ${prefix}`) ?? read(prefix, limit);
    cache.set(`${limit} ${prefix}`, postings);
    return postings;
  };
}

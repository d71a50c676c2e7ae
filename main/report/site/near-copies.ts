// Pages with nearly the same text, such as an article and its print version. The crawl keeps a page out of the index
// only if it differs in nothing but noise, since losing a page is the worse error. A report can afford to say more.
import { Pacer } from '../pacer.ts';
import { SKETCH_SIZE } from '../pages/sketch.ts';
import type { SiteUrl } from './site-url.ts';
import { templateHashes } from './template.ts';

/** A large template leaves few samples of a page's own text. */
const MIN_SAMPLES = { any: 16, sameHeading: 8 };
/** Of the samples of both pages together. Under one heading, a page may also be the other with some lines added. */
const MIN_SHARED = { any: 0.8, sameHeading: 0.6, ofShorter: 0.9 };
/** Two near copies all but surely share one of their first few hashes. */
const BUCKETS_PER_PAGE = 4;

interface Sample {
  page: SiteUrl;
  hashes: number[];
  /** The sketch has every hash of the text up to this one. */
  limit: number;
}

function areAlike(one: Sample, other: Sample): boolean {
  const limit = Math.min(one.limit, other.limit);
  const [first = [], second = []] = [one, other].map(({ hashes }) => hashes.filter((hash) => hash <= limit));
  const shared = first.filter((hash) => second.includes(hash)).length;
  const share = shared / (first.length + second.length - shared);
  const heading = one.page.facts?.heading;
  if (!heading || heading !== other.page.facts?.heading) return shared >= MIN_SAMPLES.any && share >= MIN_SHARED.any;
  if (shared < MIN_SAMPLES.sameHeading) return false;
  const isWithin = shared >= MIN_SHARED.ofShorter * Math.min(first.length, second.length);
  return share >= (isWithin ? MIN_SHARED.sameHeading : MIN_SHARED.any);
}

/** The id of each near copy, with that of the first page that it resembles. */
export async function findNearCopies(pages: SiteUrl[]): Promise<Map<number, number>> {
  const common = templateHashes(pages);
  const buckets = new Map<number, Sample[]>();
  const originals = new Map<number, number>();
  const pacer = new Pacer();
  // A page that names another as canonical is the copy, whichever was met first.
  for (const page of [...pages.filter(({ canonical }) => !canonical), ...pages.filter(({ canonical }) => canonical)]) {
    const sketch = page.facts?.sketch ?? [];
    const hashes = common.size > 0 ? sketch.filter((hash) => !common.has(hash)) : sketch;
    if (hashes.length < MIN_SAMPLES.sameHeading) continue;
    const sample = { page, hashes, limit: sketch[SKETCH_SIZE - 1] ?? Infinity };
    const names = hashes.slice(0, BUCKETS_PER_PAGE);
    const original = names.flatMap((name) => buckets.get(name) ?? []).find((other) => areAlike(sample, other));
    if (original) originals.set(page.id, original.page.id);
    else for (const name of names) buckets.set(name, [...(buckets.get(name) ?? []), sample]);
    await pacer.pause();
  }
  return originals;
}

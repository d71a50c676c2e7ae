import { unpackText } from '../index/stored-text.ts';
import type { Candidate } from './candidates.ts';

const TEXTS_PER_READ = 25;
/** A longer text is dropped after its visit, and read again if a snippet needs it. */
const MAX_CACHED_TEXT_CHARS = 500_000;

const idsOf = (candidates: Candidate[]): number[] => candidates.map(({ page }) => page.id);

function* byCrawl(candidates: Candidate[]): Generator<[Candidate['lookup'], Candidate[]]> {
  for (const lookup of new Set(candidates.map((candidate) => candidate.lookup))) {
    yield [lookup, candidates.filter((candidate) => candidate.lookup === lookup)];
  }
}

export async function loadDetails(candidates: Candidate[]): Promise<void> {
  for (const [{ crawl }, own] of byCrawl(candidates.filter(({ details }) => !details))) {
    const details = await crawl.source.details(idsOf(own));
    for (const candidate of own) candidate.details = details.get(candidate.page.id);
  }
}

/** Visits each candidate with its text loaded. */
export async function withTexts(candidates: Candidate[], visit: (candidate: Candidate) => void): Promise<void> {
  for (let at = 0; at < candidates.length; at += TEXTS_PER_READ) {
    const batch = candidates.slice(at, at + TEXTS_PER_READ);
    for (const [{ crawl }, own] of byCrawl(batch.filter(({ text }) => text === undefined))) {
      const texts = await crawl.source.packedTexts(idsOf(own));
      for (const candidate of own) {
        const packed = texts.get(candidate.page.id);
        candidate.text = packed ? unpackText(packed) : null;
      }
    }
    for (const candidate of batch) {
      visit(candidate);
      if ((candidate.text?.content.length ?? 0) > MAX_CACHED_TEXT_CHARS) candidate.text = undefined;
    }
  }
}

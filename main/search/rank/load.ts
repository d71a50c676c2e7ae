import type { SearchSource } from '../index/storage.ts';
import { unpackText } from '../index/stored-text.ts';
import type { Candidate } from './candidates.ts';

async function load<Value>(
  candidates: Candidate[],
  read: (source: SearchSource, ids: number[]) => Promise<Map<number, Value>>,
  keep: (candidate: Candidate, value: Value | undefined) => void,
): Promise<void> {
  for (const lookup of new Set(candidates.map((candidate) => candidate.lookup))) {
    const own = candidates.filter((candidate) => candidate.lookup === lookup);
    const found = await read(
      lookup.crawl.source,
      own.map(({ page }) => page.id),
    );
    for (const candidate of own) keep(candidate, found.get(candidate.page.id));
  }
}

export function loadDetails(candidates: Candidate[]): Promise<void> {
  return load(
    candidates.filter(({ details }) => !details),
    (source, ids) => source.details(ids),
    (candidate, details) => (candidate.details = details),
  );
}

const BATCH = 25;
const LONGEST_KEPT = 500_000;

/** Gives each candidate its text. That of a very long page is kept only for the visit. */
export async function withTexts(candidates: Candidate[], visit: (candidate: Candidate) => void): Promise<void> {
  for (let at = 0; at < candidates.length; at += BATCH) {
    const batch = candidates.slice(at, at + BATCH);
    await load(
      batch.filter(({ text }) => text === undefined),
      (source, ids) => source.packedTexts(ids),
      (candidate, packed) => (candidate.text = packed ? unpackText(packed) : null),
    );
    for (const candidate of batch) {
      visit(candidate);
      if ((candidate.text?.content.length ?? 0) > LONGEST_KEPT) candidate.text = undefined;
    }
  }
}

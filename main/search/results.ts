import type { SearchResult } from '../../shared/search.ts';
import { markFinder, marksOf } from './query/marks.ts';
import type { Query } from './query/query.ts';
import { loadDetails, withTexts, type Candidate } from './rank/candidates.ts';
import type { Reason, Statistics } from './rank/scores.ts';
import { RANKING } from './rank/settings.ts';
import { snippetOf } from './snippet.ts';

/** Further copies of a result are not listed. */
const MAX_LISTED_COPIES = 100;

const round = (points: number): number => Math.round(points * 1e4) / 1e4;

function reasonsOf({ scores, row, page, proximity, ownPage = 0, full }: Candidate, hasPartial: boolean): Reason[] {
  return [
    { factor: 'all-words', points: full && hasPartial ? RANKING.allWords : 0, facts: {} },
    ...scores.explain(row, page),
    { factor: 'closeness', points: proximity, facts: {} },
    { factor: 'own-page', points: ownPage, facts: {} },
    { factor: 'spam', points: page.spam ? RANKING.spam : 0, facts: {} },
  ];
}

function copiesOf(candidate: Candidate): string[] {
  const urls = [candidate, ...candidate.nearCopies].flatMap(({ page, lookup }) =>
    [page, ...page.copies].filter(lookup.isVisible),
  );
  const others = urls.filter(({ key }) => key !== candidate.url.key);
  return [...new Set(others.map(({ href }) => href))].slice(0, MAX_LISTED_COPIES);
}

async function ownTitlesOf(shown: Candidate[]): Promise<Map<Candidate, string | undefined>> {
  const titles = new Map<Candidate, string | undefined>();
  for (const crawl of new Set(shown.map(({ lookup }) => lookup.crawl))) {
    const own = shown.filter(({ lookup }) => lookup.crawl === crawl);
    const found = await crawl.ownTitles?.(own.map(({ page }) => page.id));
    for (const candidate of own) titles.set(candidate, found?.get(candidate.page.id));
  }
  return titles;
}

export async function resultsOf(
  query: Query,
  { termWeights }: Statistics,
  shown: Candidate[],
  hasPartial: boolean,
): Promise<SearchResult[]> {
  const find = markFinder(query);
  // A phrase has no weight of its own.
  const weightOf = (name: string): number => termWeights.get(name) ?? 1;
  const results: SearchResult[] = [];
  await loadDetails(shown);
  const titles = await ownTitlesOf(shown);
  await withTexts(shown, (candidate) => {
    const { page, url, details, text } = candidate;
    if (!details) return;
    const title = titles.get(candidate) ?? details.title;
    const reasons = reasonsOf(candidate, hasPartial);
    results.push({
      url: url.href,
      title: title || url.href,
      ...(text ? snippetOf(text, title, find, weightOf) : { snippet: '', snippetMarks: [] }),
      score: round(reasons.reduce((sum, { points }) => sum + points, 0)),
      crawl: candidate.lookup.crawl.id,
      titleMarks: marksOf(find(title)),
      language: page.language,
      date: page.date,
      gone: page.gone,
      hasCachedCopy: details.archived,
      matchesAll: candidate.full,
      copies: copiesOf(candidate),
      explanation: reasons
        .map((reason) => ({ ...reason, points: round(reason.points) }))
        .filter(({ points }) => points !== 0)
        .sort((a, b) => b.points - a.points),
      spam: details.signals.length > 0 ? { signals: details.signals, overruled: details.overruled } : null,
    });
    candidate.text = undefined;
  });
  return results;
}

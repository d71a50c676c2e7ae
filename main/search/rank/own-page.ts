// One text is often shown by its own page and by listings, diffs and raw files, and the shortest of them scores best.
import { hitFinder } from '../query/hits.ts';
import { scoredTerms, type Query } from '../query/query.ts';
import { loadDetails, withTexts, type Candidate } from './candidates.ts';
import { PageNames } from './page-names.ts';
import { withoutViews } from './page-views.ts';
import { ownerOf, type Showing } from './passage-owner.ts';
import { findPassage, matchedPassage } from './passages.ts';
import type { Statistics } from './scores.ts';

/** Unless one of the `first` best pages repeats the passage, no further text is read. Those are read for snippets anyway. */
const MAX_PAGES = { first: 10, all: 40 };
const MAX_WORDS = 300_000;
const LANGUAGE_FOLDER = /\/[a-z]{2}(?:[-_][a-z]{2,4})?(?=\/)/gi;
/** The least that a result's rounded score shows. */
const LEAD = 0.0002;

/** The pages of the first one's host that have the passage with which it matches, the first included. */
async function findShowings(query: Query, { termWeights }: Statistics, pages: Candidate[]): Promise<Showing[]> {
  const find = hitFinder(scoredTerms(query));
  const showings: Showing[] = [];
  let passage: ReturnType<typeof matchedPassage>;
  const visit = (candidate: Candidate): void => {
    const text = candidate.text?.content ?? '';
    const hits = find(text);
    if (candidate === pages[0]) passage = matchedPassage(text, hits, (term) => termWeights.get(term) ?? 0);
    const at = passage && findPassage(passage, text, hits);
    if (at !== undefined)
      showings.push({ candidate, at, title: candidate.details?.title.toLowerCase() ?? '', text: text.toLowerCase() });
  };
  await loadDetails(pages);
  await withTexts(pages.slice(0, MAX_PAGES.first), visit);
  if (showings.length > 1) await withTexts(pages.slice(MAX_PAGES.first), visit);
  return showings;
}

/** An untranslated page is its original's equal, not a view of it. */
function areTranslations(one: Candidate, other: Candidate): boolean {
  return one.url.key.replace(LANGUAGE_FOLDER, '') === other.url.key.replace(LANGUAGE_FOLDER, '');
}

/** The best pages that may take the first one's place, near copies included. */
function rivalsOf(first: Candidate, ranked: Candidate[]): Candidate[] {
  let words = 0;
  const others = ranked.slice(1, MAX_PAGES.all);
  return [first, ...first.nearCopies.slice(0, MAX_PAGES.first), ...others, ...others.flatMap((each) => each.nearCopies)]
    .filter(({ lookup, full }) => lookup === first.lookup && full === first.full)
    .filter(({ url, page }) => url.host === first.url.host && page.spam === first.page.spam)
    .filter((candidate) => candidate === first || !areTranslations(first, candidate))
    .filter(({ page }) => page.language === first.page.language || !page.language || !first.page.language)
    .slice(0, MAX_PAGES.all)
    .filter(({ page }) => (words += page.length) - page.length < MAX_WORDS);
}

const isNamedByQuery = ({ scores, row, page }: Candidate): boolean =>
  scores.explain(row, page).some(({ factor, points }) => factor === 'name' && points > 0);

/** If the best match only shows a passage of another page, puts that page before it. */
export async function putOwnPageFirst(query: Query, statistics: Statistics, ranked: Candidate[]): Promise<Candidate[]> {
  const [first] = ranked;
  if (!first || isNamedByQuery(first)) return ranked;
  const rivals = rivalsOf(first, ranked);
  const all = rivals.length > 1 ? await findShowings(query, statistics, rivals) : [];
  if (all.length < 2) return ranked;

  const showings = withoutViews(all);
  const ids = showings.map(({ candidate }) => candidate.page.id);
  const linkTexts = await first.lookup.crawl.source.linkTexts(ids);
  const names = new PageNames(first.lookup, first.page.host);
  for (const each of showings) each.name = await names.of(each.candidate, linkTexts.get(each.candidate.page.id) ?? []);
  const own = ownerOf(showings);
  if (!own || own === first) return ranked;

  own.ownPage = first.points + first.proximity + LEAD - own.points - own.proximity;
  const listedUnder = ranked.find(({ nearCopies }) => nearCopies.includes(own));
  if (listedUnder) own.nearCopies = [listedUnder, ...listedUnder.nearCopies.filter((copy) => copy !== own)];
  return [own, ...ranked.filter((candidate) => candidate !== own && candidate !== listedUnder)];
}

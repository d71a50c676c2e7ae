import type { SearchResult } from '../../../shared/search.ts';
import type { RankFactor } from '../../../shared/text/search.ts';
import { CharClass, charClassAt } from '../analysis/characters.ts';
import { Field } from '../index/keys.ts';
import type { Page } from '../query/catalog.ts';
import { scoredTerms, termName, type Query } from '../query/query.ts';
import type { Lookup } from './lookup.ts';
import { TYPED_IN_TITLE, type PostingList } from './postings.ts';
import { RANKING } from './settings.ts';

/** Collection statistics. They are taken over all the crawls searched, so that their scores compare. */
export interface Statistics {
  /** Each term's IDF, scaled so that they add up to 1. */
  termWeights: Map<string, number>;
  meanLength: number;
  meanTitleLength: number;
}

export function summingToOne(weights: Map<string, number>): Map<string, number> {
  const total = [...weights.values()].reduce((a, b) => a + b, 0) || 1;
  return new Map([...weights].map(([name, weight]) => [name, weight / total]));
}

export function statisticsOf(query: Query, lookups: Lookup[]): Statistics {
  const sum = (of: (lookup: Lookup) => number): number => lookups.reduce((total, lookup) => total + of(lookup), 0);
  const pages = sum(({ catalog }) => catalog.totals.pages);
  const weights = new Map<string, number>();
  for (const term of scoredTerms(query)) {
    const name = termName(term);
    const postings = sum(({ terms }) => terms.get(name)?.count ?? 0);
    // Postings may name pages that have left the index.
    const frequency = Math.min(pages, postings);
    const idf = frequency === 0 ? 0 : Math.log(1 + (pages - frequency + 0.5) / (frequency + 0.5));
    weights.set(name, Math.max(weights.get(name) ?? 0, term.weight * idf));
  }
  return {
    termWeights: summingToOne(weights),
    meanLength: Math.max(1, sum(({ catalog }) => catalog.totals.length) / (pages || 1)),
    meanTitleLength: Math.max(1, sum(({ catalog }) => catalog.totals.titleLength) / (pages || 1)),
  };
}

const FACTORS = ['text', 'title', 'headings', 'url', 'anchors', 'name'] as const;
const [TEXT, TITLE, HEADINGS, URL_WORDS, ANCHORS, NAME] = [0, 1, 2, 3, 4, 5];
/** A word that is only in the menu (0.02) does not make a page differ from its near copy. */
const MIN_SIGNATURE_FREQUENCY = 0.1;

const saturate = (count: number, half: number): number => count / (count + half);

/** Shares of the relevance that a page gains or loses, whatever the query. Only PageRank can add. */
const priors = {
  pagerank: (pageRank: number) =>
    RANKING.priors.pageRank * Math.max(RANKING.minLogPageRank, Math.min(RANKING.maxLogPageRank, Math.log(pageRank))),
  depth: ({ depth }: Page) => -RANKING.priors.depth * Math.min(depth, RANKING.maxDepth),
  // A list of links whose own title says the query is that subject's table of contents, not an index that mentions it.
  listing: ({ listing }: Page, inTitle: number) => -RANKING.priors.listing * listing * listing * (1 - inTitle ** 2),
  untranslated: ({ untranslated }: Page) => (untranslated ? -RANKING.priors.untranslated : 0),
};

export type Reason = SearchResult['explanation'][number] & { factor: RankFactor };

/** Scores some pages of one crawl from the index alone, a term at a time. A page's row is its index in `slots`. */
export class Scores {
  /** For each row, a number for each of FACTORS. */
  private readonly points: Float32Array;
  /** For each row, a hash of which of the query's terms its title and text have. */
  readonly signatures: Int32Array;
  /** For each row, the share of the query that its title has. */
  private readonly inTitle: Float32Array;
  /** 1 for a query of filters alone, which leaves the order to the priors. */
  private readonly base: number;
  /** While the pages are being scored: for each slot, its row plus one. */
  private readonly rows: Int32Array;

  constructor(
    private readonly lookup: Lookup,
    private readonly statistics: Statistics,
    private readonly slots: Int32Array,
  ) {
    const { workspace, size } = lookup;
    this.points = workspace.array(Float32Array, slots.length * FACTORS.length);
    this.signatures = workspace.array(Int32Array, slots.length);
    this.inTitle = workspace.array(Float32Array, slots.length);
    this.base = statistics.termWeights.size === 0 ? 1 : 0;
    this.rows = workspace.rows(size);
    if (slots.length === 0) return;
    for (let row = 0; row < slots.length; row++) this.rows[slots[row] ?? 0] = row + 1;
    this.addAll();
    this.rows.fill(0);
  }

  /** Never less than `of`, and far quicker. */
  upperBound(row: number): number {
    return this.relevance(row) * (1 + RANKING.maxLogPageRank * RANKING.priors.pageRank);
  }

  of(row: number, page: Page): number {
    const inTitle = this.inTitle[row] ?? 0;
    const prior =
      priors.pagerank(this.pageRank(row)) +
      priors.depth(page) +
      priors.listing(page, inTitle) +
      priors.untranslated(page);
    return this.relevance(row) * (1 + prior);
  }

  /** The parts of `of`. */
  explain(row: number, page: Page): Reason[] {
    const relevance = this.relevance(row);
    const pageRank = this.pageRank(row);
    const listing = priors.listing(page, this.inTitle[row] ?? 0);
    return [
      ...FACTORS.map((factor, at) => ({ factor, points: this.points[row * FACTORS.length + at] ?? 0, facts: {} })),
      { factor: 'pagerank', points: relevance * priors.pagerank(pageRank), facts: { times: +pageRank.toFixed(2) } },
      { factor: 'depth', points: this.base + relevance * priors.depth(page), facts: { depth: page.depth } },
      { factor: 'listing', points: relevance * listing, facts: { percent: Math.round(100 * page.listing) } },
      { factor: 'untranslated', points: relevance * priors.untranslated(page), facts: {} },
    ];
  }

  /** -1 for a page that is not being scored. */
  private rowOf({ slots }: PostingList, at: number): number {
    return (this.rows[slots[at] ?? 0] ?? 0) - 1;
  }

  private pageRank(row: number): number {
    return this.lookup.catalog.pageRanks[this.slots[row] ?? 0] ?? 1;
  }

  private relevance(row: number): number {
    let sum = this.base;
    for (let at = row * FACTORS.length; at < (row + 1) * FACTORS.length; at++) sum += this.points[at] ?? 0;
    return sum;
  }

  private add(row: number, factor: number, points: number): void {
    const at = row * FACTORS.length + factor;
    this.points[at] = (this.points[at] ?? 0) + points;
  }

  private addAll(): void {
    const { terms, exactMatches, concatenated, splitWords } = this.lookup;
    [...this.statistics.termWeights].forEach(([name, weight], index) => {
      const postings = terms.get(name);
      const k1 = charClassAt(name, 0) === CharClass.unspaced ? RANKING.unspacedK1 : RANKING.k1;
      if (postings) this.addTerm(postings, weight, k1, Math.imul(2 * index + 1, 0x9e3779b1));
    });
    for (const postings of splitWords) this.addTerm(postings, RANKING.splitWord, RANKING.k1, 0);
    exactMatches.forEach((postings, index) => this.addExactMatch(postings, index === 0 ? 1 : RANKING.withoutStopWords));
    for (let at = 0; concatenated && at < concatenated.count; at++) {
      const row = this.rowOf(concatenated, at);
      if (row >= 0 && (concatenated.fields[at] ?? 0) & Field.url) this.add(row, URL_WORDS, RANKING.exactMatch.url);
    }
  }

  /** BM25 for the text, and points for each other field that has the term. */
  private addTerm(postings: PostingList, weight: number, k1: number, hash: number): void {
    const { b, points, otherForm, anchorK1 } = RANKING;
    const { pages, lengths } = this.lookup.catalog;
    const { meanLength, meanTitleLength } = this.statistics;
    for (let at = 0; at < postings.count; at++) {
      const row = this.rowOf(postings, at);
      if (row < 0) continue;
      const slot = postings.slots[at] ?? 0;
      const frequency = postings.text[at] ?? 0;
      const fields = postings.fields[at] ?? 0;
      const half = k1 * (1 - b + (b * (lengths[slot] ?? 0)) / meanLength);
      this.add(row, TEXT, weight * points.text * saturate(frequency, half));
      if (frequency > MIN_SIGNATURE_FREQUENCY || fields & Field.title) {
        this.signatures[row] = (this.signatures[row] ?? 0) + hash;
      }
      if (fields === 0) continue;
      if (fields & Field.title) {
        this.inTitle[row] = (this.inTitle[row] ?? 0) + weight;
        // 1 for a title of average length, and up to 2 for a shorter one.
        const brevity = 2 * saturate(meanTitleLength, pages[slot]?.titleLength ?? 0);
        this.add(row, TITLE, weight * points.title * brevity * (fields & TYPED_IN_TITLE ? 1 : otherForm.title));
      }
      if (fields & Field.heading) this.add(row, HEADINGS, weight * points.headings);
      if (fields & Field.url) this.add(row, URL_WORDS, weight * points.url);
      this.add(row, ANCHORS, weight * points.anchors * saturate(postings.anchors[at] ?? 0, anchorK1.term));
    }
  }

  private addExactMatch(postings: PostingList, weight: number): void {
    const { title, heading, url, anchors } = RANKING.exactMatch;
    for (let at = 0; at < postings.count; at++) {
      const row = this.rowOf(postings, at);
      if (row < 0) continue;
      const fields = postings.fields[at] ?? 0;
      const own = fields & Field.title ? title : fields & Field.heading ? heading : 0;
      const linked = anchors * saturate(postings.anchors[at] ?? 0, RANKING.anchorK1.exactMatch);
      const cell = row * FACTORS.length + NAME;
      this.points[cell] = Math.max(this.points[cell] ?? 0, weight * (own + (fields & Field.url ? url : 0) + linked));
    }
  }
}

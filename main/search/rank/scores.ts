import type { SearchResult } from '../../../shared/search.ts';
import type { RankFactor } from '../../../shared/text/search.ts';
import { Kind, kindAt } from '../analysis/characters.ts';
import { Field } from '../index/keys.ts';
import type { Page } from '../query/catalog.ts';
import { nameOf, wantedTerms, type Query } from '../query/query.ts';
import type { Lookup } from './lookup.ts';
import { TYPED_IN_TITLE, type Occurrences } from './occurrences.ts';
import { RANKING } from './settings.ts';

/** What is taken over all the crawls searched, so that their scores compare. */
export interface Statistics {
  /** Each term's share of the query, by how rare it is. They add up to 1. */
  shares: Map<string, number>;
  length: number;
  titleLength: number;
}

export function statisticsOf(query: Query, lookups: Lookup[]): Statistics {
  const sum = (of: (lookup: Lookup) => number): number => lookups.reduce((total, lookup) => total + of(lookup), 0);
  const pages = sum(({ catalog }) => catalog.totals.pages);
  const shares = new Map<string, number>();
  for (const term of wantedTerms(query)) {
    const name = nameOf(term);
    const having = Math.min(
      pages,
      sum(({ terms }) => terms.get(name)?.count ?? 0),
    );
    const rarity = having === 0 ? 0 : Math.log(1 + (pages - having + 0.5) / (having + 0.5));
    shares.set(name, Math.max(shares.get(name) ?? 0, term.weight * rarity));
  }
  const total = [...shares.values()].reduce((a, b) => a + b, 0) || 1;
  for (const [name, share] of shares) shares.set(name, share / total);
  return {
    shares,
    length: Math.max(1, sum(({ catalog }) => catalog.totals.length) / (pages || 1)),
    titleLength: Math.max(1, sum(({ catalog }) => catalog.totals.titleLength) / (pages || 1)),
  };
}

const FACTORS = ['text', 'title', 'headings', 'url', 'anchors', 'name'] as const;
const [TEXT, TITLE, HEADINGS, URL_WORDS, ANCHORS, NAME] = [0, 1, 2, 3, 4, 5];
const LESSER_LABEL = 0.7;
const DEEPEST = 10;
/** Of PageRank's logarithm. No other prior adds points. */
const HIGHEST_RANK = 3;

const saturate = (count: number, half: number): number => count / (count + half);

const priors = {
  pagerank: ({ pageRank }: Page) => RANKING.shares.pageRank * Math.max(-2, Math.min(HIGHEST_RANK, Math.log(pageRank))),
  depth: ({ depth }: Page) => -RANKING.shares.depth * Math.min(depth, DEEPEST),
  // A list of links whose own title says the query is that subject's table of contents, not an index that mentions it.
  listing: ({ listing }: Page, inTitle: number) => -RANKING.shares.listing * listing * listing * (1 - inTitle ** 2),
  untranslated: ({ untranslated }: Page) => (untranslated ? -RANKING.shares.untranslated : 0),
};

export type Reason = SearchResult['explanation'][number] & { factor: RankFactor };

/** For each slot, its row among the pages being scored, plus one. All zeros between uses. */
let rows = new Int32Array(0);

/** The points that the index alone can give some pages of one crawl. A page's row is its place among `slots`. */
export class Scores {
  /** For each row, a number for each of FACTORS. */
  private readonly points: Float32Array;
  /** For each row, equal where pages have the same terms in their titles and texts. */
  readonly signatures: Int32Array;
  /** For each row, the share of the query that its title has. */
  private readonly inTitle: Float32Array;
  /** A query of filters alone leaves the order to the priors. */
  private readonly base: number;

  constructor(
    private readonly lookup: Lookup,
    private readonly usual: Statistics,
    slots: Int32Array,
  ) {
    this.points = new Float32Array(slots.length * FACTORS.length);
    this.signatures = new Int32Array(slots.length);
    this.inTitle = new Float32Array(slots.length);
    this.base = usual.shares.size === 0 ? 1 : 0;
    if (slots.length === 0) return;
    if (rows.length < lookup.size) rows = new Int32Array(2 * lookup.size);
    for (let row = 0; row < slots.length; row++) rows[slots[row] ?? 0] = row + 1;
    this.addAll();
    rows.fill(0, 0, lookup.size);
  }

  /** Never less than `of`, and far quicker. */
  atMost(row: number): number {
    return this.relevance(row) * (1 + HIGHEST_RANK * RANKING.shares.pageRank);
  }

  of(row: number, page: Page): number {
    const prior =
      priors.pagerank(page) +
      priors.depth(page) +
      priors.listing(page, this.inTitle[row] ?? 0) +
      priors.untranslated(page);
    return this.relevance(row) * (1 + prior);
  }

  /** The parts of `of`. */
  explain(row: number, page: Page): Reason[] {
    const relevance = this.relevance(row);
    return [
      ...FACTORS.map((factor, at) => ({ factor, points: this.points[row * FACTORS.length + at] ?? 0, facts: {} })),
      { factor: 'pagerank', points: relevance * priors.pagerank(page), facts: { times: +page.pageRank.toFixed(2) } },
      { factor: 'depth', points: this.base + relevance * priors.depth(page), facts: { depth: page.depth } },
      {
        factor: 'listing',
        points: relevance * priors.listing(page, this.inTitle[row] ?? 0),
        facts: { percent: Math.round(100 * page.listing) },
      },
      { factor: 'untranslated', points: relevance * priors.untranslated(page), facts: {} },
    ];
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
    const { terms, labels, runTogether } = this.lookup;
    [...this.usual.shares].forEach(([name, share], index) => {
      const found = terms.get(name);
      const k1 = kindAt(name, 0) === Kind.dense ? RANKING.denseK1 : RANKING.k1;
      if (found) this.addTerm(found, share, k1, Math.imul(2 * index + 1, 0x9e3779b1));
    });
    labels.forEach((found, index) => this.addLabel(found, index === 0 ? 1 : LESSER_LABEL));
    for (let at = 0; runTogether && at < runTogether.count; at++) {
      const row = rowOf(runTogether, at);
      if (row >= 0 && (runTogether.fields[at] ?? 0) & Field.url) this.add(row, URL_WORDS, RANKING.name.url);
    }
  }

  private addTerm(found: Occurrences, share: number, k1: number, signature: number): void {
    const { b, points } = RANKING;
    const { pages, lengths } = this.lookup.catalog;
    const { usual } = this;
    for (let at = 0; at < found.count; at++) {
      const row = rowOf(found, at);
      if (row < 0) continue;
      const slot = found.slots[at] ?? 0;
      const count = found.text[at] ?? 0;
      const fields = found.fields[at] ?? 0;
      const half = k1 * (1 - b + (b * (lengths[slot] ?? 0)) / usual.length);
      this.add(row, TEXT, share * points.text * saturate(count, half));
      if (count > 0.1 || fields & Field.title) this.signatures[row] = (this.signatures[row] ?? 0) + signature;
      if (fields === 0) continue;
      if (fields & Field.title) {
        this.inTitle[row] = (this.inTitle[row] ?? 0) + share;
        const brevity = 2 * saturate(usual.titleLength, pages[slot]?.titleLength ?? 0);
        this.add(row, TITLE, share * points.title * brevity * (fields & TYPED_IN_TITLE ? 1 : 0.8));
      }
      if (fields & Field.heading) this.add(row, HEADINGS, share * points.headings);
      if (fields & Field.url) this.add(row, URL_WORDS, share * points.url);
      this.add(row, ANCHORS, share * points.anchors * saturate(found.anchors[at] ?? 0, 2));
    }
  }

  private addLabel(found: Occurrences, weight: number): void {
    const { name } = RANKING;
    for (let at = 0; at < found.count; at++) {
      const row = rowOf(found, at);
      if (row < 0) continue;
      const fields = found.fields[at] ?? 0;
      const place = row * FACTORS.length + NAME;
      const own = fields & Field.title ? name.title : fields & Field.heading ? name.heading : 0;
      const points = own + (fields & Field.url ? name.url : 0) + name.anchors * saturate(found.anchors[at] ?? 0, 1.5);
      this.points[place] = Math.max(this.points[place] ?? 0, weight * points);
    }
  }
}

/** -1 for a page that is not being scored. */
const rowOf = ({ slots }: Occurrences, at: number): number => (rows[slots[at] ?? 0] ?? 0) - 1;

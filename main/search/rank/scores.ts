import type { SearchResult } from '../../../shared/search.ts';
import type { RankFactor } from '../../../shared/text/search.ts';
import { Kind, kindAt } from '../analysis/characters.ts';
import type { Page } from '../catalog.ts';
import { Field } from '../index/keys.ts';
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

const saturate = (count: number, half: number): number => count / (count + half);

const priors = {
  pagerank: ({ pageRank }: Page) => RANKING.shares.pageRank * Math.max(-2, Math.min(3, Math.log(pageRank))),
  depth: ({ depth }: Page) => -RANKING.shares.depth * Math.min(depth, DEEPEST),
  // A list of links whose own title says the query is that subject's table of contents, not an index that mentions it.
  listing: ({ listing }: Page, inTitle: number) => -RANKING.shares.listing * listing * listing * (1 - inTitle ** 2),
  untranslated: ({ untranslated }: Page) => (untranslated ? -RANKING.shares.untranslated : 0),
};

export type Reason = SearchResult['explanation'][number] & { factor: RankFactor };

/** The points that the index alone can give the pages of one crawl. */
export class Scores {
  /** For each slot, a number for each of FACTORS. */
  private readonly points: Float32Array;
  /** For each slot, equal where pages have the same terms in their titles and texts. */
  readonly signatures: Int32Array;
  /** For each slot, the share of the query that its title has. */
  private readonly inTitle: Float32Array;
  private readonly pages: Lookup['catalog']['pages'];
  /** A query of filters alone leaves the order to the priors. */
  private readonly base: number;

  constructor(lookup: Lookup, statistics: Statistics) {
    this.pages = lookup.catalog.pages;
    this.points = new Float32Array(lookup.size * FACTORS.length);
    this.signatures = new Int32Array(lookup.size);
    this.inTitle = new Float32Array(lookup.size);
    this.base = statistics.shares.size === 0 ? 1 : 0;
    [...statistics.shares].forEach(([name, share], index) => {
      const found = lookup.terms.get(name);
      const k1 = kindAt(name, 0) === Kind.dense ? RANKING.denseK1 : RANKING.k1;
      if (found) this.addTerm(found, share, k1, statistics, Math.imul(2 * index + 1, 0x9e3779b1));
    });
    lookup.labels.forEach((found, index) => this.addLabel(found, index === 0 ? 1 : LESSER_LABEL));
    const together = lookup.runTogether;
    for (let at = 0; together && at < together.count; at++) {
      if ((together.fields[at] ?? 0) & Field.url) this.add(together.slots[at] ?? 0, URL_WORDS, RANKING.name.url);
    }
  }

  of(slot: number, page: Page): number {
    const prior =
      priors.pagerank(page) +
      priors.depth(page) +
      priors.listing(page, this.inTitle[slot] ?? 0) +
      priors.untranslated(page);
    return this.relevance(slot) * (1 + prior);
  }

  /** The parts of `of`. */
  explain(slot: number, page: Page): Reason[] {
    const relevance = this.relevance(slot);
    return [
      ...FACTORS.map((factor, at) => ({ factor, points: this.points[slot * FACTORS.length + at] ?? 0, facts: {} })),
      { factor: 'pagerank', points: relevance * priors.pagerank(page), facts: { times: +page.pageRank.toFixed(2) } },
      { factor: 'depth', points: this.base + relevance * priors.depth(page), facts: { depth: page.depth } },
      {
        factor: 'listing',
        points: relevance * priors.listing(page, this.inTitle[slot] ?? 0),
        facts: { percent: Math.round(100 * page.listing) },
      },
      { factor: 'untranslated', points: relevance * priors.untranslated(page), facts: {} },
    ];
  }

  private relevance(slot: number): number {
    let sum = this.base;
    for (let at = slot * FACTORS.length; at < (slot + 1) * FACTORS.length; at++) sum += this.points[at] ?? 0;
    return sum;
  }

  private add(slot: number, factor: number, points: number): void {
    const at = slot * FACTORS.length + factor;
    this.points[at] = (this.points[at] ?? 0) + points;
  }

  private addTerm(found: Occurrences, share: number, k1: number, usual: Statistics, signature: number): void {
    const { b, points } = RANKING;
    for (let at = 0; at < found.count; at++) {
      const slot = found.slots[at] ?? 0;
      const page = this.pages[slot];
      if (!page) continue;
      const count = found.text[at] ?? 0;
      const fields = found.fields[at] ?? 0;
      this.add(slot, TEXT, share * points.text * saturate(count, k1 * (1 - b + (b * page.length) / usual.length)));
      if (count > 0.1 || fields & Field.title) this.signatures[slot] = (this.signatures[slot] ?? 0) + signature;
      if (fields === 0) continue;
      if (fields & Field.title) {
        this.inTitle[slot] = (this.inTitle[slot] ?? 0) + share;
        const brevity = 2 * saturate(usual.titleLength, page.titleLength);
        this.add(slot, TITLE, share * points.title * brevity * (fields & TYPED_IN_TITLE ? 1 : 0.8));
      }
      if (fields & Field.heading) this.add(slot, HEADINGS, share * points.headings);
      if (fields & Field.url) this.add(slot, URL_WORDS, share * points.url);
      this.add(slot, ANCHORS, share * points.anchors * saturate(found.anchors[at] ?? 0, 2));
    }
  }

  private addLabel(found: Occurrences, weight: number): void {
    const { name } = RANKING;
    for (let at = 0; at < found.count; at++) {
      const fields = found.fields[at] ?? 0;
      const place = (found.slots[at] ?? 0) * FACTORS.length + NAME;
      const own = fields & Field.title ? name.title : fields & Field.heading ? name.heading : 0;
      const points = own + (fields & Field.url ? name.url : 0) + name.anchors * saturate(found.anchors[at] ?? 0, 1.5);
      this.points[place] = Math.max(this.points[place] ?? 0, weight * points);
    }
  }
}

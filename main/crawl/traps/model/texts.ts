import { folderOf } from '../../../url/shapes.ts';
import { Role, unpackClauses, type Clause } from '../features/clauses.ts';
import type { Fingerprints } from '../features/fingerprints.ts';
import { hashText, mix } from '../features/hash.ts';
import { digestOf, type Noise } from '../features/noise.ts';
import type { UrlFeatures } from '../features/url.ts';
import type { HashTable } from '../state/hash-table.ts';
import type { Tables } from '../state/tables.ts';
import { ModelPart, type HostBase } from './base.ts';
import type { Figures, PageFigures } from './figures.ts';
import type { ParentPage } from './lineage.ts';
import { maskOf, type NoiseMasks } from './noise-masks.ts';
import { TEMPLATE, type Pages } from './pages.ts';
import type { Tokens } from './tokens.ts';
import type { View } from './view.ts';

/** How a page's text, less its noise, compares with all that the host has shown before. */
export interface Content {
  fingerprints: Fingerprints;
  clauses: Clause[];
  words: number;
  /** Words in clauses that the host had not shown before, where a new image counts as several; and new figures. */
  fresh: { all: number; body: number; headings: number; figures: boolean };
  figures: PageFigures;
  /** A sample of the pairs of words in its fresh blocks, how many the host had shown before, and on how many pages. */
  pairs: { hashes: number[]; old: number; sources: number };
  /** Of each earlier page: the words of the body that it was the first to show. */
  wordsByPage: Map<number, number>;
  /** Of a view: words that were first shown by the page that it is a view of. */
  repeated: number;
  /** A hash of every block, and the id of an earlier page with that hash, or 0. */
  digest: number;
  copyOf: number;
  /** The id of an earlier page whose heading and own text it shows again in other surroundings, or 0. */
  source: number;
  /** A hash of the heading and of whose text it shows. */
  identity: number;
  /** Noise was known for its space, and was left out. */
  masked: boolean;
}

type Needs = { pages: Pages; tokens: Tokens; noiseMasks: NoiseMasks; figures: Figures };
type Arrival = { url: UrlFeatures; parent: ParentPage | null; view: View | null };

function longestParagraph({ bodyWords, outline }: Fingerprints, mask: ReadonlySet<number> | undefined): number {
  const longer = (best: number, words: number, index: number): number =>
    words > (bodyWords[best] ?? 0) && !mask?.has(index) ? index : best;
  return outline[bodyWords.reduce(longer, 0)] ?? 0;
}

/** The text that the host has shown, and which page first showed it. */
export class Texts extends ModelPart<Needs> {
  readonly firstWithDigest = this.tables.map('firstWithDigest');
  /** Pairs of a page with new links and a hash of something that it showed. The `cycles` detector adds them. */
  readonly shown = this.tables.set('shown');
  /** Of a page with text of its own: its fresh words (by page and heading), its serial number, and its base. */
  private readonly ownWords = this.tables.map('ownWords');
  private readonly order = this.tables.map('order');
  private readonly bases = this.tables.map('bases');
  private readonly pagesWithText = this.tables.counter('pagesWithText');
  /** The page that first showed each clause. */
  private readonly clauses: HashTable;

  constructor(host: HostBase & Needs, tables: Tables, clauses: HashTable) {
    super(host, tables);
    this.clauses = clauses;
  }

  /** Remembers nothing, so it also serves for the answer to a probe. */
  compare(arrival: Arrival, fingerprints: Fingerprints, hasNewLinks: boolean): Content {
    const { url, view } = arrival;
    const { noiseMasks, settings } = this.host;
    const clauses = unpackClauses(fingerprints.clauses);
    const isAlike = (noise: Noise): boolean =>
      noise.patternId === url.patternId || this.looksLikeTrap(arrival, clauses, hasNewLinks);
    const ownNoise = noiseMasks.at(url);
    const noise = ownNoise ?? noiseMasks.inSection(url);
    const mask = noise && maskOf(noise, fingerprints, isAlike(noise));
    const figures = this.host.figures.compare(url, fingerprints, mask);
    const fresh = { all: 0, body: 0, headings: 0, figures: false };
    const wordsByPage = new Map<number, number>();
    const freshBlocks = new Set<number>();
    let words = 0;
    for (const clause of clauses) {
      if (mask?.has(clause.block)) continue;
      const page = this.firstShownBy(clause, url);
      const inBody = clause.role === Role.body || clause.role === Role.media;
      words += clause.words;
      if (page === 0) {
        fresh.all += clause.words;
        if (clause.role === Role.heading) fresh.headings += clause.words;
        if (inBody) fresh.body += clause.words;
        freshBlocks.add(clause.block);
      } else if (inBody) wordsByPage.set(page, (wordsByPage.get(page) ?? 0) + clause.words);
    }
    const digest = digestOf(fingerprints, ownNoise && mask);
    const first = this.firstWithDigest.get(digest);
    const copyOf = first === url.id ? 0 : first;
    const source = this.sourceAmong(wordsByPage, fingerprints.heading);
    // A known post may come with another list beneath it.
    fresh.figures = figures.areNew && !(source && figures.isList) && this.host.figures.areContent(url);
    const whoseText =
      fresh.body >= settings.payingWords || fresh.figures ? url.id : source || longestParagraph(fingerprints, mask);
    const identity = mix(fingerprints.heading, whoseText);
    const repeated = view ? this.wordsFrom(view.base, wordsByPage) : 0;
    const pairs = this.pairsIn(freshBlocks, fingerprints);
    return {
      fingerprints,
      clauses,
      words,
      fresh,
      figures,
      pairs,
      wordsByPage,
      repeated,
      digest,
      copyOf,
      source,
      identity,
      masked: !!ownNoise,
    };
  }

  /** What is fresh becomes the page's own text. `base` is the page that it is a view of, itself, or `TEMPLATE`. */
  remember(
    url: UrlFeatures,
    { clauses, pairs, figures, copyOf, digest, fresh, fingerprints }: Content,
    base: number,
  ): void {
    const { urls } = this.host.pages;
    const id = base === TEMPLATE ? TEMPLATE : url.id;
    for (const clause of clauses) {
      const { hash, echoless, words } = clause;
      const page = this.firstShownBy(clause, url) || id;
      this.clauses.set(hash, page);
      if (echoless !== hash && words > 0 && !this.clauses.get(echoless)) this.clauses.set(echoless, page);
    }
    for (const hash of pairs.hashes) if (!this.clauses.get(hash)) this.clauses.set(hash, id);
    this.host.figures.remember(figures);
    if (!copyOf || url.parameters.length > 0) urls.edit(url.id, url.key);
    if (copyOf) return;
    this.firstWithDigest.set(digest, url.id);
    if (fresh.body === 0) return;
    if (id === TEMPLATE) urls.edit(TEMPLATE, url.key);
    if (base !== id) this.bases.set(id, base);
    this.ownWords.set(mix(id, fingerprints.heading), fresh.body);
    this.order.set(id, this.pagesWithText.increment(0));
  }

  private pairsIn(blocks: ReadonlySet<number>, { pairs }: Fingerprints): Content['pairs'] {
    const hashes: number[] = [];
    for (let at = 0; at < pairs.length; at += 2) if (blocks.has(pairs[at + 1] ?? 0)) hashes.push(pairs[at] ?? 0);
    const pages = hashes.map((hash) => this.clauses.get(hash)).filter(Boolean);
    return { hashes, old: pages.length, sources: new Set(pages).size };
  }

  private firstShownBy({ hash, echoless, role }: Clause, url: UrlFeatures): number {
    const exact = this.clauses.get(hash);
    if (exact || echoless === hash) return exact;
    const page = this.clauses.get(echoless);
    if (role !== Role.media || url.repeats) return page;
    // A catch-all page shows `logo.png` again one folder further down, where a gallery has another `1.jpg` next door.
    const folder = folderOf(this.host.pages.urls.get(page) ?? '');
    return page !== TEMPLATE && url.key.startsWith(folder) && url.key.includes('/', folder.length) ? page : 0;
  }

  /** The latest page with this heading of whose own words at least half are shown again. */
  private sourceAmong(wordsByPage: Map<number, number>, heading: number): number {
    let source = 0;
    for (const [page, words] of wordsByPage) {
      const own = words < this.host.settings.payingWords ? 0 : this.ownWords.get(mix(page, heading));
      if (own && 2 * words >= own && this.order.get(page) >= this.order.get(source)) source = page;
    }
    return source;
  }

  /** Words that a page or its views first showed. Below a bare list, what the entries share is only their template. */
  private wordsFrom(base: number, wordsByPage: Map<number, number>): number {
    if (!this.order.has(base) && hashText(this.host.pages.urls.get(TEMPLATE) ?? '') !== base) return 0;
    let repeated = 0;
    for (const [page, words] of wordsByPage) if (page === base || this.bases.get(page) === base) repeated += words;
    return repeated;
  }

  /** A page with a heading of its own and no new link is an article, whatever its address looks like. */
  private looksLikeTrap({ url, parent }: Arrival, clauses: Clause[], hasNewLinks: boolean): boolean {
    if (url.dated) return true;
    const isNewHeading = (clause: Clause): boolean =>
      clause.role === Role.heading && clause.words > 0 && !this.firstShownBy(clause, url);
    if (!hasNewLinks && clauses.some(isNewHeading)) return false;
    return Boolean(url.repeats || parent?.leadsIntoCycle) || this.host.tokens.isRecombined(url);
  }
}

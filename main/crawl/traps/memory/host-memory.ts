import type { AliasEvidence } from '../aliases/evidence.ts';
import type { Dossier } from '../dossier.ts';
import type { Space } from '../generated/spaces.ts';
import { mix } from '../hash.ts';
import type { Family } from '../hosts.ts';
import type { Noise } from '../copies/noise.ts';
import type { Notice } from '../copies/error-pages.ts';
import type { ViewEvidence } from '../views/evidence.ts';
import type { PatternYield, Region } from '../yield/regions.ts';
import { Journal } from './journal.ts';
import { Ledger } from './ledger.ts';
import { Shelf } from './shelf.ts';

/** What an entry of `HostMemory.facts` says about its subject. */
export const Fact = {
  /** Of a page: the page that led to it, its pattern, its region, its counter, and whether it paid or led to one that did. */
  parent: 1,
  pattern: 2,
  region: 3,
  number: 4,
  paid: 5,
  led: 6,
  /** Of a URL: 1 if it was met on a barren page, 2 once a paying page has linked to it too. */
  doubted: 7,
  /** Of a URL: it may pass a hold as a sample. */
  sample: 8,
  /** Of a token: how many fetched URLs had it. */
  token: 9,
  /** Of a digest: the first page that had it. */
  content: 10,
  notice: 11,
  /** Of a page and a digest: it had it. */
  likeness: 12,
  /** Of a URL less some tokens: what was found there, who is fetching it, what covers it. */
  twin: 13,
  claim: 14,
  cover: 16,
  /** Of a page: the alias evidence that it added to. */
  coarseAlias: 17,
  fineAlias: 18,
  /** Of a barren page: the view evidence that it added to. */
  view: 19,
  /** Of a view and a page: seen together. */
  viewed: 20,
  /** Of a heading and a pattern: how many pages had both. */
  heading: 21,
  /** Of a host name: how many sibling hosts lie on the way to it, plus one. */
  generation: 22,
  /** Of a pattern or space: a page of it has been fetched again. */
  refetched: 23,
  /** Of the host: a hash of the settings that its holds were made under. */
  settings: 24,
  /** Of a page and its heading: how many words of its body were new. */
  ownWords: 25,
  /** Of a page with words of its own: how many such came before it, and the page that it is a view of. */
  order: 26,
  base: 27,
  /** Of the host: its pages with words of their own. */
  pages: 28,
  /** Of a word in an address and a folder or script: the region in which it was first met. */
  wordRegion: 29,
  /** Of a folder or script: its pages that were old but for a few words. */
  slight: 30,
  /** Of a file's name, size and date: it has been fetched. */
  file: 31,
  /** Of a script and one parameter: the page that paid there. */
  plainPage: 32,
  /** Of a script and a parameter's name: a word under it has made a view. */
  viewSlot: 33,
  /** Of a word: a parameter has had it as its value. */
  word: 34,
  /** Of a text: the region in which it went round in a circle. */
  textRegion: 35,
  /** Of the views of a pattern: how many names they have added to the path. */
  viewNames: 36,
  /** Of a slot: the repeated pages that gave their links a new value in it. Of the host: it has such a slot. */
  minted: 37,
  /** Of a script: how many names have led its queries. Of a script and a name: it has. */
  leaders: 38,
  /** Of a section and a number: a fetched URL had both. */
  sectionNumber: 39,
  /** Of a region: how many of its pages paid with a mere line, once half its run was spent. */
  thinPay: 40,
  /** Of a space: its made-up pages that had fresh text but led nowhere. */
  mistrial: 41,
  /** Of a calendar's scale: the days from one page to the next. Of a barren page: the steps that the link to it skipped. */
  stride: 42,
  skipped: 43,
  /** Of a script and the names of its parameters: the generated space whose addresses have them. */
  generatedForm: 44,
  /** Of a page: it reads like an article, whether or not it paid. */
  article: 45,
  /** Of a slot and a pattern: one page has listed several addresses that differ only there. */
  listed: 46,
  /** Of a second hash of a URL less its idle tokens: it has been claimed. */
  claimCheck: 47,
} as const;
export type Fact = (typeof Fact)[keyof typeof Fact];

const RECORD_BYTES = 400;
const ADDRESS_BYTES = 150;
const EMPTY_BYTES = 2500;

/** All that the detectors know of one host. Every part has a limit; together they come to about 30 MB at most. */
export class HostMemory {
  /** The page that first showed each clause. */
  readonly clauses = new Ledger(1 << 19);
  private readonly facts = new Ledger(1 << 19);
  /** The URLs of the latest pages, bar copies without a query. */
  readonly addresses = new Shelf<string>(20_000);
  readonly patterns = new Shelf<PatternYield>(4000);
  readonly regions = new Shelf<Region>(4000);
  readonly aliases = new Shelf<AliasEvidence>(2000);
  readonly views = new Shelf<ViewEvidence>(4000);
  readonly spaces = new Shelf<Space>(2000);
  readonly noises = new Shelf<Noise>(100);
  readonly notices = new Shelf<Notice>(200);
  readonly families = new Shelf<Family>(1);
  readonly dossiers = new Shelf<Dossier>(500);
  /** The recent share of copies among its pages. Not saved. */
  copyShare = 0;
  private readonly journal: Journal;

  constructor(readonly name: string) {
    this.journal = new Journal(name, [this.clauses, this.facts], [this.addresses, ...this.recordShelves()]);
  }

  /** An estimate. */
  get bytes(): number {
    const records = this.recordShelves().reduce((sum, shelf) => sum + shelf.size, 0);
    return (
      EMPTY_BYTES + this.clauses.bytes + this.facts.bytes + this.addresses.size * ADDRESS_BYTES + records * RECORD_BYTES
    );
  }

  recall(fact: Fact, subject: number): number {
    return this.facts.get(mix(subject, fact));
  }

  note(fact: Fact, subject: number, value = 1): void {
    this.facts.set(mix(subject, fact), value);
  }

  /** Returns the new count. */
  count(fact: Fact, subject: number): number {
    return this.facts.increment(mix(subject, fact));
  }

  save(): [name: string, blob: Uint8Array] {
    return this.journal.save();
  }

  restore(blobs: Map<string, Uint8Array>): void {
    this.journal.restore(blobs);
  }

  private recordShelves(): Shelf<unknown>[] {
    return [
      this.patterns,
      this.regions,
      this.aliases,
      this.views,
      this.spaces,
      this.noises,
      this.notices,
      this.families,
      this.dossiers,
    ];
  }
}

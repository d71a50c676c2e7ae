import type { SampleQuota } from '../../model/base.ts';
import { SavedState } from '../../state/tables.ts';

const KINDS = { max: 4000, bytesEach: 150 };
/** What a fetch adds to a host's waste. */
const WASTE_OF = { view: 8, ledToNovel: -8, novelCombination: -4, novelPage: -1 };
/** In views: the waste at which a host is known to be full of them, what stays of that, and the most kept against it. */
const WASTE = { wasteful: 40, remembered: 32, max: 128 };
/** Times its trial: what a kind gets until the host is wasteful. */
const FIRST_PATIENCE = 8;

/** What the links of one kind have brought, across the host. */
export interface KindYield extends SampleQuota {
  fetched: number;
  novel: number;
  /** Redundant fetches, less the credit for novel ones. */
  redundant: number;
  /** Some of those were `doubtful`. */
  isDoubtful: boolean;
  holding: boolean;
}

/** What a link's text is: the end of its target's path, a parameter's value, a number in it, a word for any page. */
export const Role = { name: 0, value: 1, number: 2, button: 3, title: 4 } as const;

export class State extends SavedState {
  /** In place of a detection of this detector's own: that of the cluster which it belongs to. */
  readonly sharedDetections = this.tables.map('sharedDetections');
  readonly kinds = this.tables.records<KindYield>('kinds', KINDS.max, KINDS.bytesEach);
  /** Of a URL: a hash of the text of a link to it, with that link's `Role` in the lowest three bits. */
  readonly labels = this.tables.map('labels');
  /** Of a link's text: the lowest `lengthOf` an address that it was followed to, how many were that short, and all. */
  readonly shortest = this.tables.map('shortest');
  readonly ties = this.tables.map('ties');
  readonly uses = this.tables.counter('uses');
  /** Of a kind and a page: the revisions of that page that it has had. */
  readonly revisions = this.tables.counter('revisions');
  /** Of a counter within its script: the fewest tokens of an address that has stepped through it. */
  readonly shortestSteps = this.tables.map('shortestSteps');
  /** Of a calendar within its script: the most and the fewest links to known pages that one of its pages has had. */
  readonly mostKnownLinks = this.tables.map('mostKnownLinks');
  readonly fewestKnownLinks = this.tables.map('fewestKnownLinks');
  /** The patterns of dated pages that have led to an article or a file. */
  readonly ledToContent = this.tables.set('ledToContent');
  /** Of a view: the page that it is listed under. */
  readonly originals = this.tables.map('originals');
  /** Of a redundant page and a position: a kind that it counted against. */
  readonly kindsOfPage = this.tables.map('kindsOfPage');
  /** Of a page: the form of its address. Of a form: its latest wording, and how often that or no page has come since. */
  readonly forms = this.tables.map('forms');
  readonly wordings = this.tables.map('wordings');
  readonly sameAnswers = this.tables.counter('sameAnswers');
  /** The pages that say `noindex`; the patterns of novel pages that do not, and of their parents. At key 0: any. */
  readonly noindex = this.tables.set('noindex');
  readonly indexesPages = this.tables.set('indexesPages');
  /** The URLs with parameters that only pages which say `noindex` have linked to. */
  readonly behindNoindex = this.tables.set('behindNoindex');
  /** At key 0. */
  private readonly waste = this.tables.map('waste');
  private readonly wasWasteful = this.tables.set('wasWasteful');

  /** A site with a few views of its pages can afford to try each at length. An application has dozens. */
  get isWasteful(): boolean {
    return this.waste.get(0) >= WASTE_OF.view * WASTE.wasteful;
  }

  /** The share of its trial that a kind gets: many times over at first, and ever less as the waste grows. */
  get patience(): number {
    return this.isWasteful ? (WASTE_OF.view * WASTE.wasteful) / this.waste.get(0) : FIRST_PATIENCE;
  }

  countFetch(outcome: keyof typeof WASTE_OF): void {
    if (this.isWasteful) this.wasWasteful.add(0);
    const before = this.waste.get(0);
    // A long manual ends the stricter rules, but does not make the application's views forgotten.
    if (outcome === 'novelPage' && before <= WASTE_OF.view * WASTE.remembered && this.wasWasteful.has(0)) return;
    this.waste.set(0, Math.max(0, Math.min(before + WASTE_OF[outcome], WASTE_OF.view * WASTE.max)));
  }

  editKind(id: number): KindYield {
    const blank = { fetched: 0, novel: 0, redundant: 0, isDoubtful: false, holding: false, passes: 0, sampled: 0 };
    return this.kinds.edit(id, blank);
  }
}

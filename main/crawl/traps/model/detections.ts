import { LRUCache } from 'lru-cache';
import { isDeepStrictEqual } from 'node:util';
import type { TrapKind } from '../../../../shared/codes/traps.ts';
import type { Detection } from '../../../../shared/rules.ts';
import type { TrapSettings } from '../../../../shared/trap-settings.ts';
import { hashText, mix } from '../features/hash.ts';
import { foldersOf, namesNothing, namesOnlyFolderOf, patternCovering } from '../features/patterns.ts';
import type { UrlFeatures } from '../features/url.ts';
import { ModelPart } from './base.ts';
import type { Pages } from './pages.ts';
import type { Patterns } from './patterns.ts';
import { matcherOf, MAX_SHOWN_EXAMPLES, type Suggestion, type Suggestions, type Trap } from './suggestions.ts';

const MAX_DETECTIONS = 500;
/** By then the pattern is as wide as it will get, and each further example costs a new search for a rule. */
const MAX_EXAMPLES = 16;
/** Each report is a write to the store, so a large count is sent again only once it has grown by this share. */
const MAX_STALE_SHARE = 0.01;

const REDUNDANT_KINDS = new Set<TrapKind>(['views', 'facets', 'endless-pager', 'barren']);

const matchers = new LRUCache<string, (key: string) => boolean>({ max: 4 * MAX_DETECTIONS, memoMethod: matcherOf });

/** The fetches after which a doubtful trap is flagged. It always comes well before the ceiling. */
export const flagThreshold = ({ flagAfter, ceiling }: TrapSettings): number => Math.min(flagAfter, ceiling / 2);

/** One trap, from which the operator's `Detection` is made. */
export interface DetectionRecord extends Trap, Pick<Detection, 'standing' | 'entry' | 'fetched'> {
  id: number;
  /** Whether the operator has been told of it. */
  reported: boolean;
  /** The requests that match a pattern, which is its own unless that has just changed; and how many were reported. */
  counted?: { pattern: string; requests: number; shown: number };
  /** Null once it is out of date. */
  suggestion: Suggestion | null;
}

const BLANK = { standing: 'held', reported: false, pattern: '', fetched: 0, suggestion: null } as const;

/** A pattern that names most of a trap is of more use than one that matches the whole host, or the whole application. */
function patternWith({ kind, entry, examples, pattern }: DetectionRecord, key: string): string | undefined {
  const wider = patternCovering([...examples, key]);
  const liesAmongPages = entry !== null && (kind === 'views' || kind === 'facets');
  const isTooWide = (text: string): boolean => namesNothing(text) || (liesAmongPages && namesOnlyFolderOf(text, entry));
  return examples.length > 0 && isTooWide(wider) && !isTooWide(pattern) ? undefined : wider;
}

/** Whether the record's pattern matches this URL, or can still be widened to. */
function canCover(record: DetectionRecord, key: string): boolean {
  if (record.examples.length > 0 && matchers.memo(record.pattern)(key)) return true;
  return record.examples.length < MAX_EXAMPLES && patternWith(record, key) !== undefined;
}

/** The traps found on a host. A detector picks each one's id: any hash that stays the same for the same trap. */
export class Detections extends ModelPart<{ suggestions: Suggestions; pages: Pages; patterns: Patterns }> {
  readonly records = this.tables.records<DetectionRecord>('records', MAX_DETECTIONS);

  /** The id that the engine stores. */
  publicId(id: number): string {
    return `${this.host.name}#${id.toString(36)}`;
  }

  isReported(id: number): boolean {
    return this.records.get(id)?.reported ?? false;
  }

  /** Finds or makes a record, and applies `change`. `entry` is the page that led into the trap. Reports nothing yet. */
  open(id: number, kind: TrapKind, entry: string | null = null, change?: Partial<DetectionRecord>): DetectionRecord {
    const record = this.records.get(id) ?? { ...BLANK, id, kind, entry, examples: [], evidence: {}, hints: [] };
    return Object.assign(this.records.edit(id, record), change);
  }

  /** A reported trap of redundant pages whose pattern matches this URL. One trap should be one detection. */
  covering(key: string): DetectionRecord | undefined {
    const covers = ({ reported, standing, kind, pattern }: DetectionRecord): boolean =>
      reported && standing === 'held' && REDUNDANT_KINDS.has(kind) && matchers.memo(pattern)(key);
    const record = this.records.entries().find(([, each]) => covers(each))?.[1];
    return record && this.open(record.id, record.kind);
  }

  /** The detection that reports a held view. Views with only their application's folder in common get one for each route. */
  forView(own: DetectionRecord, { key, pattern }: UrlFeatures): DetectionRecord {
    if (own.reported && canCover(own, key)) return own;
    return (
      this.covering(key) ?? (own.reported ? this.open(mix(hashText(foldersOf(pattern)), 3), own.kind, own.entry) : own)
    );
  }

  /** Widens the record's pattern to match this URL. Returns whether anything changed. */
  addExample(record: DetectionRecord, key: string): boolean {
    const { examples } = record;
    if (examples.length >= MAX_EXAMPLES || examples.includes(key)) return false;
    if (examples.length >= MAX_SHOWN_EXAMPLES && matchers.memo(record.pattern)(key)) return false;
    const pattern = patternWith(record, key);
    if (!pattern || (examples.length > 0 && pattern !== record.pattern && this.isShown(pattern))) return false;
    examples.push(key);
    Object.assign(record, { pattern, suggestion: null });
    return true;
  }

  /** Tells the operator, unless there is nothing new to tell. */
  report(record: DetectionRecord, standing: Detection['standing'], changed = false): void {
    if (!changed && record.reported && record.standing === standing) return;
    Object.assign(record, { standing, reported: true });
    this.host.outbox.detections.set(this.publicId(record.id), () => this.describe(record));
  }

  /** Reports that the trap holds this URL. */
  reportHeld(record: DetectionRecord, key: string): void {
    this.report(record, 'held', this.addExample(record, key));
  }

  /** Changes a detection, if the operator has been told of it. */
  amend(id: number, change: Partial<DetectionRecord>): void {
    const record = this.records.get(id);
    if (record?.reported) this.report(this.open(id, record.kind, null, change), record.standing, true);
  }

  /** Adds a request to the count of each detection whose pattern matches it. */
  countRequest(key: string): void {
    for (const [id, { reported, counted, pattern }] of this.records.size > 0 ? this.records.entries() : []) {
      if (!reported || counted?.pattern !== pattern || !matchers.memo(pattern)(key)) continue;
      const record = this.open(id, 'barren', null, { counted: { ...counted, requests: counted.requests + 1 } });
      if (counted.requests + 1 > counted.shown * (1 + MAX_STALE_SHARE)) this.report(record, record.standing, true);
    }
  }

  /** Pages may have been fetched since the suggested rules were chosen and the counts were shown. */
  review(): void {
    for (const [id, record] of this.records.entries()) {
      const suggestion = record.reported ? this.host.suggestions.ruleFor(record) : null;
      if (!isDeepStrictEqual(suggestion, record.suggestion) || record.counted?.requests !== record.counted?.shown)
        this.amend(id, { suggestion });
    }
  }

  /** Two detections with one pattern could not be told apart. */
  private isShown(pattern: string): boolean {
    return this.records.entries().some(([, other]) => other.reported && other.pattern === pattern);
  }

  /** A detector counts what it has learnt from. The operator is told what the server's log would show for the pattern. */
  private countEarlier({ pattern, fetched }: DetectionRecord): number {
    const { pages, patterns } = this.host;
    const requests = pages.requests();
    const count = requests.filter(matchers.memo(pattern)).length;
    // A large host forgets, and state of release 0.1.0 lists only pages.
    const total = patterns.stats.entries().reduce((sum, [, each]) => sum + each.fetched, 0);
    return requests.length < total ? Math.max(count, fetched) : count;
  }

  private describe(record: DetectionRecord): Detection {
    const { pattern, kind, standing, entry, counted } = record;
    const requests = counted?.pattern === pattern ? counted.requests : this.countEarlier(record);
    record.counted = { pattern, requests, shown: requests };
    // Subdomains keep their own lists of requests.
    const fetched = this.host.name.startsWith('*') ? record.fetched : requests;
    const [id, host] = [this.publicId(record.id), this.host.name.replace(/^\*\./, '')];
    const [samples, evidence] = [record.examples.slice(0, MAX_SHOWN_EXAMPLES), { ...record.evidence }];
    record.suggestion ??= this.host.suggestions.ruleFor(record);
    return { id, host, pattern, kind, standing, entry, samples, fetched, evidence, ...record.suggestion };
  }
}

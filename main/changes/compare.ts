// The first step: each page that a recrawl saw differ is compared with its earlier version, and the lines are stored.
import type { ChangeBatch } from '../model/changes.ts';
import { hostnameOf } from '../url/canonical.ts';
import {
  differenceOf,
  excerptOf,
  identityOf,
  isField,
  packDifference,
  type Difference,
  type Version,
} from './diff/difference.ts';
import { editsOf } from './diff/edits.ts';
import { sizeOf } from './size.ts';
import type { HistoryViews, StoredChange } from './storage.ts';
import { TwinIndex } from './twins.ts';
import { storedVersion, versionOf, withStatus, type TextReader } from './versions.ts';

const MAX_TWIN_PAGES = 100_000;
const MAX_TWIN_HOSTS = 8;

/** The reasons and states of a URL that has no page to show. */
const MISSING = ['not-found', 'gone', 'http-error', 'soft-404'];

/** Whether the page came, went or stayed. Null if there was none before and is none now. */
export function courseOf({ seen, was, became, beforeFetch }: StoredChange): 'new' | 'changed' | 'gone' | null {
  const wasThere = seen !== 'new' && beforeFetch !== null && !MISSING.includes(was ?? '');
  if (seen === 'gone' || MISSING.includes(became)) return wasThere ? 'gone' : null;
  return wasThere ? 'changed' : 'new';
}

const NOTHING: Version = { at: 0, title: '', lines: [], hasText: false };

/** What differs in a page's own text outweighs all that differs in its lists. */
function distanceOf({ pairs }: Difference): number {
  const edits = pairs.flatMap(editsOf).filter(({ line }) => !line.item);
  const weights = edits.map(({ kind, line }) => (kind === 'address' ? 0 : kind === 'value' && !isField(line) ? 1 : 10));
  return weights.reduce<number>((sum, weight) => sum + weight, pairs.length / 1000);
}

export class Comparer {
  private readonly twins = new Map<string, Promise<TwinIndex>>();

  constructor(
    private readonly views: HistoryViews,
    private readonly read: TextReader,
  ) {}

  /** Fills in `packed`, and returns what to store. */
  async compare(changes: StoredChange[]): Promise<ChangeBatch> {
    const differences = changes.map(async (change) => {
      change.packed = packDifference(await this.differenceOf(change));
      return { id: change.id, afterFetch: change.afterFetch, packed: change.packed };
    });
    return { differences: await Promise.all(differences) };
  }

  private async differenceOf(change: StoredChange): Promise<Difference> {
    const version = (fetchId: number | null): Promise<Version | null> =>
      storedVersion(this.views, this.read, change, fetchId);
    const [stored, found] = await Promise.all([version(change.beforeFetch), version(change.afterFetch)]);
    const [before, after, course] = [
      stored && withStatus(stored, change.beforeStatus),
      found ?? NOTHING,
      courseOf(change),
    ];
    const target = after.lines.find(({ place }) => place === '@redirect')?.pieces[0]?.link;
    if (course === 'changed') {
      const difference = differenceOf(before, after);
      const isOpaque = !(before?.hasText && after.hasText) && !target && difference.pairs.length === 0;
      const isFile = isOpaque && before && !before.hasText && !after.hasText && !change.isWithheld;
      return { ...difference, isOpaque, file: isFile ? await this.fileDifference(change) : undefined };
    }
    const ofAnswer = differenceOf(before ?? (change.beforeStatus ? withStatus(NOTHING, change.beforeStatus) : null), {
      ...after,
      hasText: false,
    });
    const last = before ?? NOTHING;
    if (course !== 'new')
      return { ...ofAnswer, title: last.title, identity: identityOf(last), excerpt: excerptOf(last) };
    const ofTwin = change.beforeStatus === null && after.hasText ? await this.nearestTwin(change, after) : undefined;
    return { ...(ofTwin ?? ofAnswer), title: after.title, excerpt: excerptOf(after), target };
  }

  private async fileDifference({ urlId, beforeFetch, afterFetch }: StoredChange): Promise<Difference['file']> {
    const answers = [beforeFetch, afterFetch].map((id) => this.views.changeHistory.answer(urlId, id ?? 0));
    const [before, after] = await Promise.all(answers);
    return before && after && sizeOf(before) === sizeOf(after) ? 'bytes' : 'size';
  }

  private async nearestTwin({ urlId, key }: StoredChange, after: Version): Promise<Difference | undefined> {
    const index = await this.twinIndex(hostnameOf(key));
    index.add({ id: urlId, key, title: after.title, copyOf: null });
    let best: Difference | undefined;
    for (const { id, key: twinKey } of index.candidatesFor(urlId)) {
      const capture = await this.views.capture(id);
      const twin = capture && (await versionOf({ ...capture, status: 200 }, this.read));
      const difference = twin?.hasText ? { ...differenceOf(twin, after), twin: { id, key: twinKey } } : undefined;
      if (difference && (!best || distanceOf(difference) < distanceOf(best))) best = difference;
      if (best && distanceOf(best) < 1) break;
    }
    return best;
  }

  private twinIndex(host: string): Promise<TwinIndex> {
    let index = this.twins.get(host);
    if (index) return index;
    if (this.twins.size >= MAX_TWIN_HOSTS) this.twins.clear();
    index = this.views.changeHistory.pagesOf(host, MAX_TWIN_PAGES).then((pages) => new TwinIndex(pages));
    this.twins.set(host, index);
    return index;
  }
}

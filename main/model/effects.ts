// What a verdict, a visit or an erasure means for the stored records. Both stores ask here and only carry it out.
import type { Detection } from '../../shared/rules.ts';
import type { RevisitState } from '../../shared/urls.ts';
import type { Content, Discovery, IndexEntry, UrlUpdate, VisitRecord } from './batch.ts';
import { FETCHED_STATES, type KnownUrl, type OwnState, type Verdict } from './records.ts';
import type { SpamSignal } from './search-document.ts';

/**
 * What we have of a URL and what we plan to fetch are two facts. A verdict that only says whether and when to fetch
 * leaves a stored result alone, and becomes the state of the URL's revisit. With no result it is the URL's own state.
 * A `Disallow` rule says more than that: the site does not want the page used.
 */
export function keepsResult(verdict: Verdict): boolean {
  return verdict.keepsResult ?? (!FETCHED_STATES.includes(verdict.state) && verdict.reason !== 'robots-disallowed');
}

/** For a verdict that comes without a fetch. Finding that a stored page is a copy is no reason not to visit it again. */
export function endsRevisit({ state }: Verdict): boolean {
  return state !== 'duplicate' && state !== 'fetched';
}

/** For a verdict that comes without a fetch, as when an indexed page turns out to be an error page. */
export function leavesIndex(verdict: Verdict): boolean {
  return !keepsResult(verdict) && !['indexed', 'queued', 'fetching'].includes(verdict.state);
}

/** Queueing is logged only if it has a reason, such as a retry. Otherwise the log would repeat the frontier. */
export function isLogged({ state, reason = null }: Verdict): boolean {
  return (state !== 'queued' && state !== 'fetching') || reason !== null;
}

/** A 304 cannot bring back a verdict that was withdrawn during the request, so the URL is asked for once more. */
export function verdictOfVisit({ verdict, confirms }: VisitRecord, stored: OwnState): Verdict {
  return confirms && stored !== verdict.state ? { state: 'queued' } : verdict;
}

/** For a copy whose original has changed or left the index. It is decided anew, by the request under way if any. */
export function verdictWithoutOriginal(revisit: RevisitState | null): Verdict {
  return { state: revisit === 'fetching' ? 'fetching' : 'queued', keepsResult: false };
}

/**
 * What the copies of a page become when it leaves the index and is itself no copy. Copies of an error page or a
 * trap's empty page are the same. Null: they are fetched again, so that one of them can become the original.
 */
export function verdictForCopies({ reason }: Verdict): Verdict | null {
  return reason === 'soft-404' || reason === 'empty-page' ? { state: 'fetched', reason } : null;
}

export interface VisitEffect {
  /** Replaces the stored version. A page that is gone keeps its last, for `is:gone` and the cached copy. */
  version: Content | null;
  /** An entry to put into the index, or what happens to the page's present entry. */
  index: IndexEntry | 'mark-gone' | 'remove' | 'keep';
  /** The page has changed or left the index, so one of its copies may have to become the original. */
  requeueCopies: boolean;
}

/** `stored` is the page's version before the visit, if it had one. */
export function visitEffect(content: Content | null, stored: { gist: string | null } | null): VisitEffect {
  if (!content) return { version: null, index: 'keep', requeueCopies: false };
  const { entry, gist } = content;
  if (entry === 'gone') return { version: null, index: 'mark-gone', requeueCopies: stored !== null };
  if (!stored) return { version: content, index: entry ?? 'keep', requeueCopies: false };
  return { version: content, index: entry ?? 'remove', requeueCopies: entry === null || gist !== stored.gist };
}

/** A noarchive page may keep none of its text, not even the sample that shows why it counts as spam. */
export function storedSpamSignals({ document: { spam }, noarchive }: IndexEntry): SpamSignal[] {
  return spam.map((signal) =>
    noarchive && 'sample' in signal.facts ? { ...signal, facts: { ...signal.facts, sample: '…' } } : signal,
  );
}

/** A queued sample is filed under its detection's id with this ending, so that one index counts the held and the sampled. */
export const SAMPLE_SUFFIX = ' sample';

export type HeldUrl = { id: number; detection: string | null };

/** Queues a held group, or with `limit` a sample of it. That is spread evenly, since neighbours tend to be alike. */
export function releaseUpdates(held: HeldUrl[], limit: number | null): { id: number; verdict: Verdict }[] {
  const count = Math.min(limit ?? held.length, held.length);
  return Array.from({ length: count }, (_, i) => {
    const { id, detection } = held[Math.floor(((i + 0.5) * held.length) / count)] as HeldUrl;
    const isSample = limit !== null && detection !== null;
    return { id, verdict: { state: 'queued', detection: isSample ? detection + SAMPLE_SUFFIX : null } };
  });
}

/**
 * For a discovery that another worker stored first. This link may still count: it may be a shorter path, or be followed
 * where the other was nofollow.
 */
export function lateDiscoveryUpdates(late: Discovery, { id, state, reason, depth }: KnownUrl): UrlUpdate[] {
  const { verdict, referrerId, role, rank, lineage } = late;
  if (referrerId === null || verdict.reason === 'nofollow') return [];
  const updates: UrlUpdate[] = [];
  if (late.depth < depth && role !== 'listed') updates.push({ id, shorterPath: { depth: late.depth, referrerId } });
  if (role === 'root') updates.push({ id, role });
  if (
    reason === 'nofollow' ||
    reason === 'fetch-undone' ||
    (state === 'skipped' && (role === 'root' || role === 'asset'))
  )
    updates.push({ id, expectedState: state, verdict, rank, lineage, ...(role === 'asset' && { role }) });
  return updates;
}

/** The detection with no mention of an erased URL. Null if all its samples were erased. */
export function withoutErased(detection: Detection, isErased: (url: string) => boolean): Detection | null {
  const samples = detection.samples.filter((url) => !isErased(url));
  if (detection.samples.length > 0 && samples.length === 0) return null;
  const { entry } = detection;
  return { ...detection, samples, entry: entry !== null && isErased(entry) ? null : entry };
}

import type { Batch } from '../../model/batch.ts';
import type { Sighting } from '../../model/changes.ts';
import type { ClaimedUrl, Verdict } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { Outcome } from './outcome.ts';

const nameOf = ({ reason, state }: Verdict): string => reason ?? state;

function standingOf({ earlier, status, wasGone }: ClaimedUrl): string | null {
  if (wasGone) return 'gone';
  if (earlier) return nameOf(earlier);
  return status !== null && status >= 400 ? 'http-error' : null;
}

/** A commit can tell only that an answer is the same. Any other is handed to main/changes, and is not counted until then. */
export function withSightings(batch: Batch, outcomes: Outcome[]): Batch {
  const urls = new Map(outcomes.map(({ url }) => [url.id, url]));
  const sightings: Sighting[] = [];
  const visits = batch.visits?.map((visit) => {
    const { id: urlId, change: seen, verdict, fetch } = visit;
    const url = urls.get(urlId);
    if (!url || !fetch || seen === null || seen === 'unchanged') return visit;
    const before = { beforeFetch: url.version?.fetchId ?? null, beforeStatus: url.status, was: standingOf(url) };
    sightings.push({ urlId, host: hostnameOf(url.key), seen, ...before, became: nameOf(verdict) });
    return { ...visit, change: null };
  });
  return { ...batch, visits, changes: { sightings } };
}

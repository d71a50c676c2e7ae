import type { ClaimedUrl } from '../../model/records.ts';
import type { FetchResult } from '../fetch/types.ts';
import type { ReadPage, ReadResult } from '../read-result.ts';
import type { PostedForm } from '../script-links/posted-form.ts';

/** A request for a queued URL that has ended, and is not committed yet. */
export interface Outcome {
  url: ClaimedUrl;
  /** Numbers a host's requests in the order in which they started. */
  order: number;
  /** `aborted` sends the URL back to the queue as if it had never been tried. */
  result: FetchResult;
  parsed: ReadResult | null;
  /** The URL's stored version, read again. Only where deciding needs it: see `needsStored` in engine/visitor.ts. */
  stored?: ReadResult;
  /** A check has followed its redirects, and they end at a login page. */
  leadsToLogin?: boolean;
  /** Set after a check of the sign-in: whether that found a page which it opens. */
  signInConfirmed?: boolean;
  /** The form that it stands for, where the site would have posted that. */
  postedForm?: PostedForm;
}

export const asNeverTried = (outcome: Outcome): Outcome => ({ ...outcome, result: { kind: 'aborted' }, parsed: null });

export function pageOf({ parsed }: Pick<Outcome, 'parsed'>): ReadPage | null {
  return parsed?.kind === 'page' ? parsed : null;
}

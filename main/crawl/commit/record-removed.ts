import type { Verdict } from '../../model/records.ts';
import type { ReadPage, ReadResult } from '../read-result.ts';
import { isRemoved } from '../removed-page.ts';
import { decidePage } from './record-page.ts';
import { noContent } from './verdicts.ts';
import type { Visit, VisitResult } from './visit.ts';

const REMOVED: Verdict = { state: 'failed', reason: 'soft-404' };
const AWAY: Verdict = { state: 'failed', reason: 'maintenance', keepsResult: true };

/**
 * A stored page that has turned into an error page with status 200 is gone, just as after a 404. Its own wording may
 * show that, or the detectors, which know the site's error page. `stored` is the version that it would replace.
 */
export function decidePageOrRemoval(visit: Visit, page: ReadPage, stored: ReadResult | undefined): VisitResult {
  const { url, policy } = visit;
  const { version, earlier, wasGone } = url;
  const hadPage = version !== null && version.title !== null && (wasGone || (earlier && earlier.reason !== 'soft-404'));
  if (!hadPage) return decidePage(visit, page);
  const gone: VisitResult = {
    verdict: REMOVED,
    content: { ...noContent, entry: 'gone' },
    change: earlier ? 'gone' : null,
  };
  const mayBeRemoved = page.checksum !== version.checksum && !policy.isAllowed(url);
  if (mayBeRemoved && isRemoved(page, stored?.kind === 'page' ? stored : null, version.title))
    return page.missingNotice === 'outage' ? { verdict: AWAY } : gone;
  const result = decidePage(visit, page);
  if (result.verdict.reason === 'soft-404') return gone;
  return wasGone && result.change === 'unchanged' ? { ...result, change: 'changed' } : result;
}

import type { HeaderList } from '../../../shared/urls.ts';
import { FRONT_RANK } from '../../model/batch.ts';
import { headerValue } from '../../util/headers.ts';
import { redirectTarget } from '../fetch/results.ts';
import type { FetchResponse } from '../fetch/types.ts';
import type { ReadPage } from '../read-result.ts';
import { noContent, redirectVerdict } from './verdicts.ts';
import type { Visit, VisitResult } from './visit.ts';

const MAX_SELF_REDIRECTS = 2;

function askAgain({ url }: Visit): VisitResult {
  return {
    verdict: { state: 'queued' },
    retry: { attempts: url.attempts + 1, notBefore: 0, rank: Math.min(url.rank, FRONT_RANK) },
  };
}

const locationIn = (headers: HeaderList = []): string | undefined => headerValue(headers, 'location');

export function decideRedirect(visit: Visit, response: FetchResponse): VisitResult {
  const { url, draft } = visit;
  const target = redirectTarget(url, response);
  const toItself = target?.key === url.key;
  // A site that sets a cookie, or only tidies the address, may answer differently the second time.
  if (toItself && url.attempts < MAX_SELF_REDIRECTS && (response.setCookie || target.href !== url.href)) {
    draft.updates.push({ id: url.id, href: target.href });
    return askAgain(visit);
  }
  const asBefore = url.earlier?.state === 'redirected' && url.earlier.evidence?.to === target?.href;
  if (!asBefore) visit.observe({ redirect: target?.key ?? null, newLinks: draft.newAmong(target ? [target] : []) });
  if (target && !toItself) visit.followRedirect(target, url.hops + 1);
  const links = target && !toItself ? [{ key: target.key, text: '', nofollow: false, chrome: false }] : [];
  // A loop or a bad address failed last time, so only its headers tell whether it has changed.
  const failsAsBefore = !url.earlier && locationIn(url.version?.headers) === locationIn(response.headers);
  return {
    verdict: redirectVerdict(response, target),
    content: { ...noContent, target: target?.key ?? null, links },
    change: visit.change(asBefore || failsAsBefore),
  };
}

/** A page that sets a cookie and reloads is a redirect to itself. Null for any other page. */
export function decideReload(
  visit: Visit,
  { reloads, cookies }: ReadPage,
  { headers }: FetchResponse,
): VisitResult | null {
  if (!reloads || visit.url.attempts >= MAX_SELF_REDIRECTS) return null;
  // Even a cookie that we have counts: another request may have brought it after this one was sent.
  return cookies || headerValue(headers, 'set-cookie') !== undefined ? askAgain(visit) : null;
}

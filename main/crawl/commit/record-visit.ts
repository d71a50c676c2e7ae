import type { Content } from '../../model/batch.ts';
import { listsPages, type Verdict } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { outOfScope } from '../admission/rules.ts';
import { isRedirect, isTransient } from '../fetch/results.ts';
import type { FetchFailure, FetchResponse } from '../fetch/types.ts';
import { hasSameValidators } from '../fetch/validators.ts';
import { retryWaitMs } from '../politeness/retries.ts';
import type { ReadResult } from '../read-result.ts';
import { failureOf } from '../revisits.ts';
import type { BatchDraft } from './draft.ts';
import { pageOf, type Outcome } from './outcome.ts';
import { excuseGuess } from './record-guess.ts';
import { decideWithLogin } from './record-login.ts';
import { decidePostWanted } from './record-post.ts';
import { decideRedirect, decideReload } from './record-redirect.ts';
import { decidePageOrRemoval } from './record-removed.ts';
import { fetchRecord, fileVerdict, noContent, statusVerdict, withFileEvidence } from './verdicts.ts';
import { Visit, type VisitResult } from './visit.ts';

/** Decides what an ended request means, and adds that to the batch. `now` is on the engine's clock. */
export function recordVisit(draft: BatchDraft, outcome: Outcome, now: number, recrawling: boolean): void {
  const { url, result, parsed } = outcome;
  if (result.kind === 'aborted' || pageOf(outcome)?.rendering?.kind === 'aborted') {
    draft.listener.requeued(hostnameOf(url.key));
    draft.updates.push({ id: url.id, verdict: { state: 'queued' } });
    return;
  }
  const visit = new Visit(draft, url, result);
  const knownBefore = draft.discoveries.size;
  const {
    verdict,
    content = null,
    change = null,
    retry,
  } = decideWithLogin(outcome, () => excuseGuess(visit, decide(visit, result, outcome, now)));
  if (retry) draft.listener.requeued(hostnameOf(url.key));
  else if (url.role === 'feed' && !url.isRevisit && !isRedirect(result)) recordFeed(draft, outcome, knownBefore);
  if (result.kind === 'response' && !url.isRevisit && (retry || url.role === 'feed'))
    draft.admission.detectors.countRequest(url.key);
  const confirms = verdict === url.earlier;
  draft.visits.push({
    id: url.id,
    verdict: confirms ? verdict : decidePostWanted(visit, outcome, verdict),
    confirms,
    // A page that keeps its earlier verdict, as after a 304, keeps its earlier status too.
    status: confirms ? null : result.status,
    fetch: result.kind === 'response' ? fetchRecord(result, parsed) : null,
    content,
    change: recrawling ? change : null,
    isNovel: visit.assessment?.isNovel ?? null,
    retry,
  });
  draft.listener.decided(url.href, verdict, result.status);
}

/** Tells the sampler whether a feed added to the queue. After a redirect, it is the address that the page named. */
function recordFeed({ discoveries, admission }: BatchDraft, { url, parsed }: Outcome, knownBefore: number): void {
  const listed = parsed?.kind === 'sitemap' ? [...discoveries.values()].slice(knownBefore) : [];
  const listedNewPages = listed.some(({ verdict }) => verdict.state === 'queued');
  admission.feeds.record(((url.hops > 0 && url.referrer) || url).key, listedNewPages);
}

function decide(
  visit: Visit,
  result: FetchResponse | FetchFailure,
  { parsed, stored }: Outcome,
  now: number,
): VisitResult {
  const { url, policy } = visit;
  const { earlier } = url;
  if (result.kind === 'failure' || isTransient(result)) return decideFailure(visit, result, now);
  if (result.status === 304 && earlier) return { verdict: earlier, change: 'unchanged' };
  if (isRedirect(result)) return decideRedirect(visit, result);
  if (result.status < 200 || result.status >= 300) return decideErrorStatus(visit, result);
  if (parsed?.kind !== 'page') return decideFile(visit, result, parsed);
  // Another host was asked only for a sitemap.
  if (listsPages(url.role) && !policy.coversSite(url.key)) return { verdict: outOfScope(policy) };
  return decideReload(visit, parsed, result) ?? decidePageOrRemoval(visit, parsed, stored);
}

function decideFailure(visit: Visit, result: FetchResponse | FetchFailure, now: number): VisitResult {
  const { url, policy } = visit;
  const verdict: Verdict =
    result.kind === 'failure'
      ? { state: 'failed', reason: result.reason, evidence: result.evidence }
      : statusVerdict(result.status);
  if (isTransient(result) && url.attempts < policy.settings.retries) {
    const attempts = url.attempts + 1;
    const notBefore = Math.ceil(now + retryWaitMs(attempts));
    return { verdict: { ...verdict, state: 'queued' }, retry: { attempts, rank: url.rank, notBefore } };
  }
  if (verdict.reason === 'private-address') return { verdict: { ...verdict, state: 'skipped' } };
  // A few large attachments must not close the download script that the small ones come from.
  const isLargeFile = result.kind === 'failure' && result.isFile;
  if (!url.earlier) visit.observe({ failure: isLargeFile ? null : verdict.reason });
  return { verdict: failureOf(url, verdict) };
}

function decideErrorStatus(visit: Visit, { status }: FetchResponse): VisitResult {
  const verdict = statusVerdict(status);
  const { version, earlier } = visit.url;
  if (!version) visit.observe();
  const content: Content | null = version && { ...noContent, entry: verdict.reason === 'http-error' ? null : 'gone' };
  return { verdict, content, change: earlier ? 'gone' : null };
}

/** A 2xx answer that is no page: a sitemap, a stylesheet, an image or a download. */
function decideFile(visit: Visit, response: FetchResponse, parsed: ReadResult | null): VisitResult {
  const { url, policy } = visit;
  // A PDF that arrives damaged, or a page whose reading timed out on a busy machine, is no better than a failed fetch.
  const isUnread = parsed?.kind === 'unreadable' || response.exceedsBytes !== undefined;
  if (isUnread && url.earlier?.state === 'indexed')
    return { verdict: failureOf(url, { ...fileVerdict(response, parsed), state: 'failed' }) };
  const checksum = parsed?.checksum ?? response.file?.body.checksum ?? null;
  const asBefore =
    checksum === null
      ? url.version !== null && hasSameValidators(url.version.headers, response.headers)
      : checksum === url.version?.checksum;
  // Under --assets save, an asset without a body was not merely checked: it forbids archiving, or is a live stream.
  const onlyChecked =
    checksum === null && (url.role === 'asset' ? policy.assetsFor(url) !== 'save' : policy.onlyChecks(url));
  // It was downloaded under wider rules. A look at its headers is no reason to give that up.
  if (onlyChecked && url.earlier && url.version?.checksum)
    return { verdict: url.earlier, change: visit.change(asBefore) };
  const isSitemap = parsed?.kind === 'sitemap';
  const links = isSitemap ? parsed.links : [];
  if (!asBefore) visit.observe({ isList: isSitemap, newLinks: visit.draft.newAmong(links) });
  for (const link of links) visit.followLink(link, link.sitemap ? 'sitemap' : 'listed', false);
  return {
    verdict: onlyChecked
      ? {
          state: 'fetched',
          reason: 'checked',
          ...(response.falseImage && { evidence: { falseImage: response.falseImage } }),
        }
      : withFileEvidence(fileVerdict(response, parsed, policy.assetsFor(url) === 'save'), url, response),
    content: { ...noContent, checksum, links: visit.followAssets(links, parsed) },
    change: visit.change(asBefore),
  };
}

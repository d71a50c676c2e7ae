// A form that a site posts is asked by GET. This tells from the answer whether that was not enough.
import type { Verdict } from '../../model/records.ts';
import { actionOfRequest } from '../../page/script/acting.ts';
import { hostnameOf, toAddress } from '../../url/canonical.ts';
import { isPost, postTarget } from '../../url/post.ts';
import { asPost, fieldsOf, nameOf, type PostedForm } from '../script-links/posted-form.ts';
import type { Outcome } from './outcome.ts';
import type { Visit } from './visit.ts';

/** What frameworks answer to the wrong method, or to a form's missing fields or token. */
const REFUSALS = new Set([400, 403, 405, 411, 415, 422]);
const AT_START = /=[01]?$/;

/** A list that ignores its query shows its first page again. Two notices may be nearly alike by themselves. */
function wasIgnored({ state, reason, evidence }: Verdict, { fields }: PostedForm): boolean {
  // A view only has nothing new, as a page of the list that was fetched before under another address.
  if (state !== 'duplicate' || reason === 'view') return false;
  const original = fieldsOf(String(evidence?.of));
  return fields.some((field) => {
    const its = original.find((other) => nameOf(other) === nameOf(field)) ?? '=';
    return !AT_START.test(field) && its !== field && (reason === 'exact-copy' || AT_START.test(its));
  });
}

/** Asks by POST if that is allowed by now. Otherwise the verdict says that it is wanted. */
export function decidePostWanted(visit: Visit, { url, result, postedForm }: Outcome, verdict: Verdict): Verdict {
  const status = verdict.state === 'failed' && result.kind === 'response' ? result.status : 0;
  const isWanted = postedForm
    ? REFUSALS.has(status) || wasIgnored(verdict, postedForm)
    : status === 405 && url.href.includes('?') && !isPost(url.href);
  if (!isWanted) return verdict;
  if (!visit.policy.allowsPost(url.href))
    return { ...verdict, evidence: { ...verdict.evidence, wantsPost: postTarget(url.href) } };
  // Another site's link must not get the crawl to post what it likes.
  const isOwn = url.referrer !== null && hostnameOf(url.referrer.key) === hostnameOf(url.key);
  const address = isOwn ? toAddress(postedForm?.href ?? asPost(url.href, 0)) : null;
  if (!address) return verdict;
  visit.followLink({ ...address, posted: true, action: actionOfRequest(address.href) }, 'page', false);
  // The GET was our own try, so its refusal is no broken link.
  const isExcused = verdict.state === 'failed' && !url.earlier;
  return isExcused ? { state: 'skipped', reason: 'asked-by-post', keepsResult: false } : verdict;
}

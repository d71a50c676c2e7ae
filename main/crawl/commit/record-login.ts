import type { Verdict } from '../../model/records.ts';
import { demandsSignIn, replacesCapture } from './login-answers.ts';
import { pageOf, type Outcome } from './outcome.ts';
import type { VisitResult } from './visit.ts';

const LOGIN_REQUIRED: Verdict = { state: 'failed', reason: 'login-required', keepsResult: true };

/** A demand to sign in never replaces a capture. On any other URL it is noted, so that a sign-in can fetch that again. */
export function decideWithLogin(outcome: Outcome, decide: () => VisitResult): VisitResult {
  const demands = demandsSignIn(outcome);
  if ((demands || outcome.leadsToLogin) && replacesCapture(outcome)) return { verdict: LOGIN_REQUIRED };
  const result = decide();
  // The site's own login page is no wall, unless the crawl starts there.
  const isWall = demands || (outcome.url.role === 'root' && pageOf(outcome)?.asksToSignIn === true);
  // Any redirect may turn out to end at a login form, so it notes what the check of the sign-in found too.
  const { signInConfirmed } = outcome;
  const isChecked = signInConfirmed !== undefined && (isWall || result.verdict.state === 'redirected');
  if (!(isWall || isChecked) || result.retry) return result;
  const evidence = {
    ...result.verdict.evidence,
    ...(isWall && { login: true }),
    ...(isChecked && { signInConfirmed }),
  };
  return { ...result, verdict: { ...result.verdict, evidence } };
}

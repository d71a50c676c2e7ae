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
  if (!isWall || result.retry) return result;
  const { signInConfirmed } = outcome;
  const evidence = {
    ...result.verdict.evidence,
    login: true,
    ...(signInConfirmed !== undefined && { signInConfirmed }),
  };
  return { ...result, verdict: { ...result.verdict, evidence } };
}

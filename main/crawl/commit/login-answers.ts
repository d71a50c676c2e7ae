// What one answer says of the session.
import type { Address } from '../../url/address.ts';
import { redirectTarget } from '../fetch/results.ts';
import { isLoginAddress, isLoginLabel, isLogOutLink } from '../rules/login-links.ts';
import { pageOf, type Outcome } from './outcome.ts';

export type Answer = Pick<Outcome, 'result' | 'parsed'> & { url: Address };

/** Where it sends the visitor, by a redirect, a refresh or a script. */
export function destinationOf(answer: Answer): Address | null {
  const page = pageOf(answer);
  return redirectTarget(answer.url, answer.result) ?? page?.refresh ?? page?.forward ?? null;
}

/** It demands a sign-in in place of what was asked for. The site's own login page does not count. */
export function demandsSignIn(answer: Answer): boolean {
  const { url, result } = answer;
  if (result.kind !== 'response') return false;
  const destination = destinationOf(answer);
  const demands = result.status === 401 || pageOf(answer)?.asksToSignIn || (destination && isLoginAddress(destination));
  return Boolean(demands) && !isLoginAddress(url);
}

/** It would take the place of a stored page or file that was no such demand. */
export function replacesCapture(outcome: Outcome): boolean {
  const { earlier, version } = outcome.url;
  if (!earlier || earlier.state === 'redirected' || earlier.reason === 'checked' || earlier.evidence?.login)
    return false;
  return pageOf(outcome)?.fingerprints.gist !== version?.gist;
}

export const offersLogOut = (answer: Answer): boolean => pageOf(answer)?.links.some(isLogOutLink) === true;

/** A page as a guest sees it: it offers to log in, and not to log out. */
export function greetsGuest(answer: Answer): boolean {
  return pageOf(answer)?.links.some(({ text }) => isLoginLabel(text)) === true && !offersLogOut(answer);
}

/**
 * How the answer turns a visitor away, in a form that is equal for answers that are alike. Null if it does not.
 * Any redirect may, since some sites send guests to the front page. One that adds a slash or a query does not.
 */
export function refusalIn(answer: Answer): string | null {
  if (demandsSignIn(answer)) return 'login';
  if (answer.result.kind !== 'response' || isLoginAddress(answer.url)) return null;
  if (answer.result.status === 403) return 'forbidden';
  const withoutQuery = ({ key }: Address): string => key.replace(/\/?(\?.*)?$/, '');
  const destination = destinationOf(answer);
  return destination && withoutQuery(destination) !== withoutQuery(answer.url) ? withoutQuery(destination) : null;
}

// What one answer would say of its host if all the host's answers were like it. host-health.ts counts the streaks.
import type { Address } from '../../url/address.ts';
import { originOf } from '../../url/canonical.ts';
import { pageOf, type Outcome } from '../commit/outcome.ts';
import { isTransient, redirectTarget } from '../fetch/results.ts';
import { decodeParameter } from '../rules/spelling.ts';

export interface Symptom {
  kind: 'outage' | 'refusal' | 'redirect' | 'same-page';
  /** Equal for answers that are alike. */
  signature: string;
  /** Pages count as alike though they show a clock, a request id or their address. */
  isLoose?: boolean;
}

/** A time or a request id. A shorter number in a title names its page: "Item 17". */
const STAMP_IN_TITLE = /(?=[\w:.-]{0,40}\d)[\w:.-]{8,}/g;

/** A redirect to a login page carries the address that was asked for, to come back to. */
function carriesReturnAddress(target: string, from: string): boolean {
  const { pathname } = new URL(from);
  const asked = [pathname, decodeParameter(pathname)];
  return [...new URL(target).searchParams.values()].some((value) => asked.some((path) => value.includes(path)));
}

const isPermanent = ({ result }: Pick<Outcome, 'result'>): boolean =>
  result.kind === 'response' && (result.status === 301 || result.status === 308);

export function symptomOf(
  answer: Pick<Outcome, 'result' | 'parsed'> & { url: Address },
  isLoose = false,
): Symptom | null {
  const { url, result } = answer;
  if (isTransient(result)) return { kind: 'outage', signature: 'outage' };
  if (result.kind !== 'response') return null;
  const page = pageOf(answer);
  const target = redirectTarget(url, result);
  // Such redirects and the login pages that they lead to alternate, and must count as one streak.
  const isSentToLogIn = target && !isPermanent(answer) && carriesReturnAddress(target.key, url.key);
  const isRefusal = result.status === 401 || result.status === 403 || page?.loginWall || isSentToLogIn;
  if (isRefusal) return { kind: 'refusal', signature: 'refusal' };
  if (target) return { kind: 'redirect', signature: target.key };
  // Scans and blank forms are alike, and say nothing of their host.
  if (!page || page.file?.isAttachment) return null;
  // Like a 404, "This post has been deleted" is about the page, however many posts say so.
  if (page.missingNotice === 'text') return null;
  const { text, wording, gist } = page.fingerprints;
  const content = isLoose ? `${page.title.replace(STAMP_IN_TITLE, '')} ${wording || gist}` : text;
  return { kind: 'same-page', signature: `${content} ${page.links.length}`, isLoose };
}

/**
 * Whether to compare the answer loosely, as a maintenance page must be. A page that keeps its title is not: on some
 * sites the address is all that tells one page's text from another's.
 */
export function callsForLooseMatch(outcome: Outcome, streak: Symptom | null): boolean {
  const title = outcome.url.version?.title ?? null;
  return title === null ? streak?.isLoose === true : title !== pageOf(outcome)?.title;
}

/** A cache or a static file often keeps it up while the rest of the site is away. */
export const isFrontPage = ({ key }: Address): boolean => key === `${originOf(key)}/`;

/** The answer is one more of a streak, by that streak's way of comparing. */
export function fitsSymptom(answer: Parameters<typeof symptomOf>[0], { signature, isLoose }: Symptom): boolean {
  return symptomOf(answer, isLoose)?.signature === signature;
}

/** The answer has the text that is stored for its URL. */
export function isAsStored(outcome: Outcome): boolean {
  const { earlier, version } = outcome.url;
  return earlier !== null && pageOf(outcome)?.fingerprints.gist === version?.gist;
}

/** How many different stored texts these answers would replace. A page that has moved for good is no loss. */
export function countReplacedTexts(outcomes: Outcome[]): number {
  const replacing = outcomes.filter((outcome) => outcome.url.earlier && !isAsStored(outcome) && !isPermanent(outcome));
  return new Set(replacing.flatMap(({ url }) => url.version?.gist ?? [])).size;
}

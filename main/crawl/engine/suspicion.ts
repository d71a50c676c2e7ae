import { pageOf, redirectTarget, type Outcome } from '../commit/outcome.ts';
import { decodeParameter } from '../rules/spelling.ts';
import { isTransient } from './requests.ts';

/** How many alike answers in a row call for a check. */
const STREAKS = { outage: 5, refusal: 5, redirect: 8, 'same-page': 8 };
const LAST_REFUSALS = 3;
const LONGEST_STREAK = 64;
const MOST_CLEARED = 256;

type Kind = keyof typeof STREAKS;

export interface Symptom {
  kind: Kind;
  /** Equal for answers that are alike. */
  signature: string;
}

/** A redirect to a login page carries the address that was asked for, to come back to. */
function carriesReturnAddress(target: string, from: string): boolean {
  const { pathname } = new URL(from);
  const asked = [pathname, decodeParameter(pathname)];
  return [...new URL(target).searchParams.values()].some((value) => asked.some((path) => value.includes(path)));
}

/** What an answer would mean if all of a host's answers were like it. */
export function symptomOf({
  url,
  result,
  reading,
}: Pick<Outcome, 'result' | 'reading'> & { url: { key: string; href: string } }): Symptom | null {
  if (isTransient(result)) return { kind: 'outage', signature: 'outage' };
  if (result.kind !== 'response') return null;
  const page = pageOf({ reading });
  const target = redirectTarget(url, result);
  // Such redirects and the login pages that they lead to come in turn, and must count as one streak.
  const isSentToLogIn =
    target && result.status !== 301 && result.status !== 308 && carriesReturnAddress(target.key, url.key);
  const isRefusal = result.status === 401 || result.status === 403 || page?.loginWall || isSentToLogIn;
  if (isRefusal) return { kind: 'refusal', signature: 'refusal' };
  if (target) return { kind: 'redirect', signature: target.key };
  return page && { kind: 'same-page', signature: `${page.fingerprints.text} ${page.links.length}` };
}

/**
 * Notices when a host's answers all turn alike: errors, refusals, or one page for every address.
 * Such answers are kept from being settled until it is known whether the host or the pages are at fault.
 */
export class Suspicion {
  private symptom: Symptom | null = null;
  private streak = 0;
  private suspects: Outcome[] = [];
  /** The streak's first answer, which looked like any other and was settled. */
  private opener: { id: number; order: number } | null = null;
  /** After a false alarm a signature needs a longer streak. */
  private raised: Map<string, number> | undefined;

  /** Returns the outcomes that can be settled now. */
  offer(outcome: Outcome): Outcome[] {
    if (outcome.result.kind === 'aborted') return [outcome];
    // The page that a streak of redirects leads to does not end the streak.
    if (outcome.url.key === this.symptom?.signature) return [outcome];
    const symptom = symptomOf(outcome);
    if (symptom && symptom.signature === this.symptom?.signature) {
      this.streak++;
      return this.needed === Infinity ? [outcome] : this.keep(outcome);
    }
    // An answer to an earlier request says nothing about what has happened since.
    const oldest = this.suspects[0] ?? this.opener;
    if (oldest && outcome.order < oldest.order && symptom?.kind !== 'outage') return [outcome];

    const cleared = this.take();
    this.symptom = symptom;
    this.streak = 1;
    const replacesStoredPage =
      outcome.url.earlier !== null && pageOf(outcome)?.fingerprints.gist !== outcome.url.version?.gist;
    const suspect = symptom && (symptom.kind === 'outage' || symptom.kind === 'refusal' || replacesStoredPage);
    this.opener = suspect ? null : { id: outcome.url.id, order: outcome.order };
    return [...cleared, ...(suspect ? this.keep(outcome) : [outcome])];
  }

  get holding(): boolean {
    return this.suspects.length > 0;
  }

  /** Many different URLs have failed in a row, and not a few of them many times. */
  get widespread(): boolean {
    return this.suspects.length >= STREAKS.outage;
  }

  /** The symptom to check, if it is time. `lastChance`: the host's queue is empty, so the streak will grow no longer. */
  alarm(lastChance: boolean, retries: number): Symptom | null {
    const { symptom, streak, suspects } = this;
    if (!symptom || suspects.length === 0) return null;
    if (streak >= this.needed) return symptom;
    if (symptom.kind === 'outage')
      return suspects.some(({ url, result }) => result.kind === 'failure' && url.attempts >= retries) ? symptom : null;
    const refusedToTheEnd = lastChance && symptom.kind === 'refusal' && streak >= LAST_REFUSALS;
    return refusedToTheEnd && !this.raised?.has(symptom.signature) ? symptom : null;
  }

  get ids(): number[] {
    return [...this.suspects.map(({ url }) => url.id), ...(this.opener ? [this.opener.id] : [])];
  }

  /** The suspects, as they are. */
  take(): Outcome[] {
    return this.suspects.splice(0);
  }

  /** The host is well, so the answers were the pages' own. */
  acquit(): Outcome[] {
    if (this.symptom) {
      const { kind, signature } = this.symptom;
      if (!this.raised || this.raised.size >= MOST_CLEARED) this.raised = new Map();
      this.raised.set(signature, kind === 'same-page' ? Infinity : Math.min(LONGEST_STREAK, this.needed * 2));
    }
    this.streak = 0;
    return this.take();
  }

  /** The host is at fault: the suspects were never tried, as far as anyone need know. */
  convict(): { suspects: Outcome[]; openerId: number | null } {
    const suspects = this.take().map((outcome): Outcome => ({
      ...outcome,
      result: { kind: 'aborted' },
      reading: null,
    }));
    const openerId = this.opener?.id ?? null;
    this.symptom = this.opener = null;
    return { suspects, openerId };
  }

  private get needed(): number {
    return this.symptom ? (this.raised?.get(this.symptom.signature) ?? STREAKS[this.symptom.kind]) : Infinity;
  }

  private keep(outcome: Outcome): Outcome[] {
    this.suspects.push(outcome);
    return [];
  }
}

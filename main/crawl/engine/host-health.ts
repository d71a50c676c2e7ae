import type { Address } from '../../url/address.ts';
import { pageOf, type Outcome } from '../commit/outcome.ts';
import { isTransient, redirectTarget } from '../fetch/results.ts';
import { decodeParameter } from '../rules/spelling.ts';

/** How many alike answers in a row call for a check. */
const STREAK_LENGTHS = { outage: 5, refusal: 5, redirect: 8, 'same-page': 8 };
/** A small site may run out of URLs before a full streak. */
const MIN_FINAL_REFUSALS = 3;
const MAX_STREAK = 64;
const MAX_FALSE_ALARMS = 256;

type Kind = keyof typeof STREAK_LENGTHS;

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
  parsed,
}: Pick<Outcome, 'result' | 'parsed'> & { url: Address }): Symptom | null {
  if (isTransient(result)) return { kind: 'outage', signature: 'outage' };
  if (result.kind !== 'response') return null;
  const page = pageOf({ parsed });
  const target = redirectTarget(url, result);
  // Such redirects and the login pages that they lead to alternate, and must count as one streak.
  const isSentToLogIn =
    target && result.status !== 301 && result.status !== 308 && carriesReturnAddress(target.key, url.key);
  const isRefusal = result.status === 401 || result.status === 403 || page?.loginWall || isSentToLogIn;
  if (isRefusal) return { kind: 'refusal', signature: 'refusal' };
  if (target) return { kind: 'redirect', signature: target.key };
  return page && { kind: 'same-page', signature: `${page.fingerprints.text} ${page.links.length}` };
}

/**
 * A circuit breaker. It notices when a host's answers all turn alike: errors, refusals, or one page for every address.
 * Such answers are withheld from the store until it is known whether the host or the pages are at fault.
 */
export class HostHealth {
  private symptom: Symptom | null = null;
  private streak = 0;
  private withheld: Outcome[] = [];
  /** The streak's first answer, which looked like any other and was committed. */
  private first: { id: number; order: number } | null = null;
  /** After a false alarm a signature needs a longer streak. */
  private longerStreaks: Map<string, number> | undefined;

  /** Returns the outcomes that can be committed now. */
  offer(outcome: Outcome): Outcome[] {
    if (outcome.result.kind === 'aborted') return [outcome];
    // The page that a streak of redirects leads to does not end the streak.
    if (outcome.url.key === this.symptom?.signature) return [outcome];
    const symptom = symptomOf(outcome);
    if (symptom && symptom.signature === this.symptom?.signature) {
      this.streak++;
      return this.streakNeeded === Infinity ? [outcome] : this.withhold(outcome);
    }
    // An answer to an earlier request says nothing about what has happened since.
    const oldest = this.withheld[0] ?? this.first;
    if (oldest && outcome.order < oldest.order && symptom?.kind !== 'outage') return [outcome];

    const cleared = this.takeWithheld();
    this.symptom = symptom;
    this.streak = 1;
    const replacesStoredPage =
      outcome.url.earlier !== null && pageOf(outcome)?.fingerprints.gist !== outcome.url.version?.gist;
    const isSuspect = symptom && (symptom.kind === 'outage' || symptom.kind === 'refusal' || replacesStoredPage);
    this.first = isSuspect ? null : { id: outcome.url.id, order: outcome.order };
    return [...cleared, ...(isSuspect ? this.withhold(outcome) : [outcome])];
  }

  get hasWithheld(): boolean {
    return this.withheld.length > 0;
  }

  /** Many different URLs have failed in a row, and not a few of them many times. */
  get widespread(): boolean {
    return this.withheld.length >= STREAK_LENGTHS.outage;
  }

  /** The symptom to check, if it is time. `lastChance`: the host's queue is empty, so the streak will grow no longer. */
  symptomToCheck(lastChance: boolean, retries: number): Symptom | null {
    const { symptom, streak, withheld } = this;
    if (!symptom || withheld.length === 0) return null;
    if (streak >= this.streakNeeded) return symptom;
    if (symptom.kind === 'outage')
      return withheld.some(({ url, result }) => result.kind === 'failure' && url.attempts >= retries) ? symptom : null;
    const refusedToTheEnd = lastChance && symptom.kind === 'refusal' && streak >= MIN_FINAL_REFUSALS;
    return refusedToTheEnd && !this.longerStreaks?.has(symptom.signature) ? symptom : null;
  }

  get streakIds(): number[] {
    return [...this.withheld.map(({ url }) => url.id), ...(this.first ? [this.first.id] : [])];
  }

  takeWithheld(): Outcome[] {
    return this.withheld.splice(0);
  }

  /** The host is healthy, so the withheld answers are committed as they are. */
  blamePages(): Outcome[] {
    if (this.symptom) {
      const { kind, signature } = this.symptom;
      if (!this.longerStreaks || this.longerStreaks.size >= MAX_FALSE_ALARMS) this.longerStreaks = new Map();
      this.longerStreaks.set(signature, kind === 'same-page' ? Infinity : Math.min(MAX_STREAK, this.streakNeeded * 2));
    }
    this.streak = 0;
    return this.takeWithheld();
  }

  /** The host is at fault, so the withheld URLs go back into the queue as if they had never been tried. */
  blameHost(): { requeued: Outcome[]; firstId: number | null } {
    const requeued = this.takeWithheld().map((outcome): Outcome => ({
      ...outcome,
      result: { kind: 'aborted' },
      parsed: null,
    }));
    const firstId = this.first?.id ?? null;
    this.symptom = this.first = null;
    return { requeued, firstId };
  }

  private get streakNeeded(): number {
    return this.symptom
      ? (this.longerStreaks?.get(this.symptom.signature) ?? STREAK_LENGTHS[this.symptom.kind])
      : Infinity;
  }

  private withhold(outcome: Outcome): Outcome[] {
    this.withheld.push(outcome);
    return [];
  }
}

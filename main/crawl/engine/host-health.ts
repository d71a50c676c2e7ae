import { listsPages } from '../../model/records.ts';
import { originOf } from '../../url/canonical.ts';
import { asNeverTried, type Outcome } from '../commit/outcome.ts';
import { askedWaitMs } from './retry-afters.ts';
import {
  callsForLooseMatch,
  countReplacedTexts,
  fitsSymptom,
  isAsStored,
  isFrontPage,
  symptomOf,
  type Symptom,
} from './symptoms.ts';

/** How many alike answers in a row call for a check. */
const STREAK_LENGTHS = { outage: 5, refusal: 5, redirect: 8, 'same-page': 8 };
/** A small site may run out of URLs before a full streak. */
const MIN_FINAL_REFUSALS = 3;
/** Different pages hardly ever become the same page, unless that is a maintenance page or the like. */
const MIN_REPLACED_TEXTS = 2;
const MAX_STREAK = 64;
const MAX_FALSE_ALARMS = 256;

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

  /** The signatures of streaks whose pages have been asked for a second time. */
  private askedAgain: Set<string> | undefined;

  /** Returns the outcomes that can be committed now. */
  offer(outcome: Outcome): Outcome[] {
    if (outcome.result.kind === 'aborted') return [outcome];
    // The page that a streak of redirects leads to does not end the streak.
    if (outcome.url.key === this.symptom?.signature) return [outcome];
    const symptom = this.symptomIn(outcome);
    // A notice may have the title of the front page, which was therefore not compared loosely when it came.
    if (symptom?.isLoose && this.hasWithheld && this.withheld.every((other) => fitsSymptom(other, symptom)))
      this.symptom = symptom;
    if (symptom && symptom.signature === this.symptom?.signature) {
      this.streak++;
      return this.streakNeeded === Infinity ? [outcome] : this.withhold(outcome);
    }
    // Images, stylesheets and the front page are often served as ever while the application behind them is away.
    const isFile = outcome.url.role === 'asset' || listsPages(outcome.url.role);
    const saysNothing = isFrontPage(outcome.url) ? !symptom || symptom.kind === 'same-page' : isFile && !symptom;
    if (saysNothing && this.symptom?.kind !== 'outage' && countReplacedTexts(this.withheld) > 0) return [outcome];
    // An answer to an earlier request says nothing about what has happened since.
    const oldest = this.withheld[0] ?? this.first;
    if (oldest && outcome.order < oldest.order && symptom?.kind !== 'outage') return [outcome];

    const cleared = this.endStreak();
    this.symptom = symptom;
    this.streak = 1;
    const replacesStoredPage = outcome.url.earlier !== null && !isAsStored(outcome);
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
    if (!lastChance || this.longerStreaks?.has(symptom.signature)) return null;
    return (symptom.kind === 'refusal' && streak >= MIN_FINAL_REFUSALS) || this.replacesPages ? symptom : null;
  }

  /** A page that was served before, and that the withheld answers would replace along with others. */
  get replacedPage(): string | undefined {
    return this.replacesPages ? this.withheld.find(({ url }) => url.earlier)?.url.href : undefined;
  }

  /** A withheld root whose last try was answered with "come back later": a 429, or a 503 with Retry-After. */
  rootTurnedAway(retries: number): { origin: string; status: number } | null {
    for (const { url, result } of this.withheld) {
      if (url.role !== 'root' || url.attempts < retries || result.kind !== 'response') continue;
      if (result.status === 429 || askedWaitMs(result) !== null)
        return { origin: originOf(url.key), status: result.status };
    }
    return null;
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
    const requeued = this.takeWithheld().map(asNeverTried);
    const firstId = this.first?.id ?? null;
    this.symptom = this.first = null;
    return { requeued, firstId };
  }

  private symptomIn(outcome: Outcome): Symptom | null {
    const { symptom: streak } = this;
    const fitsStreak = streak?.isLoose && fitsSymptom(outcome, streak);
    const found = fitsStreak ? streak : symptomOf(outcome, callsForLooseMatch(outcome, streak));
    return found?.kind === 'same-page' && isAsStored(outcome) ? null : found;
  }

  /** The withheld answers would turn several different pages into one. */
  private get replacesPages(): boolean {
    return this.symptom?.kind !== 'outage' && countReplacedTexts(this.withheld) >= MIN_REPLACED_TEXTS;
  }

  private get streakNeeded(): number {
    return this.symptom
      ? (this.longerStreaks?.get(this.symptom.signature) ?? STREAK_LENGTHS[this.symptom.kind])
      : Infinity;
  }

  /** A maintenance that ends before it is checked must not replace pages either, so those are asked for once more. */
  private endStreak(): Outcome[] {
    const signature = this.symptom?.signature ?? '';
    if (!this.replacesPages || this.askedAgain?.has(signature) || this.longerStreaks?.has(signature))
      return this.takeWithheld();
    if (!this.askedAgain || this.askedAgain.size >= MAX_FALSE_ALARMS) this.askedAgain = new Set();
    this.askedAgain.add(signature);
    return this.takeWithheld().map(asNeverTried);
  }

  private withhold(outcome: Outcome): Outcome[] {
    this.withheld.push(outcome);
    return [];
  }
}

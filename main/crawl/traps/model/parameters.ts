import { mix } from '../features/hash.ts';
import { hashCoarseScope, hashFineScope, roleOf, type TokenRole } from '../features/token-scopes.ts';
import type { Token, UrlFeatures } from '../features/url.ts';
import { ModelPart, type SampleQuota } from './base.ts';
import { slotId, type Sessions } from './sessions.ts';

const MAX_RECORDS = 2000;
/** Repeats that prove a token idle: few for a random value, more where the values are few and may matter. */
const MIN_REPEATS = { token: 3, choice: 12, index: 40 };
/** A site of one or two pages cannot show `aliasContents` different ones, so this many repeats of a session do. */
const MIN_SESSION_REPEATS = 16;
/** Repeats that outweigh one case where the value did matter, as when a page was edited between two fetches. */
const REPEATS_PER_DIFFERENCE = { token: 4, choice: 50, index: Infinity };
/** Until this many values were idle, only those count: `page=1` repeats a thread where `page=2` does not. */
export const MIN_IDLE_VALUES = 3;

/** Whether one parameter or path segment makes a difference, within some scope. */
export interface ParameterEvidence extends SampleQuota {
  /** As the operator sees it. */
  name: string;
  role: TokenRole;
  isSession?: boolean;
  /** The first few different pages that repeated, and the first few values that they repeated under. */
  contents: number[];
  values: number[];
  /** Repeats: all, and those since one last led to a novel page. */
  repeats: number;
  redundantRun: number;
  /** Times that another value brought another page; and those where it was the same page with a little more. */
  differences: number;
  slight: number;
  /** The pages that were fetched before it proved idle have been registered without it. */
  backfilled: boolean;
  holding: boolean;
  detection: number;
}

const isUncontradicted = ({ role, repeats, differences }: ParameterEvidence): boolean =>
  differences === 0 || repeats >= differences * REPEATS_PER_DIFFERENCE[role];

/** Tells which parameters and segments are idle: they make no difference. `aliases` gathers the evidence. */
export class Parameters extends ModelPart<{ sessions: Sessions }> {
  /** By scope. */
  readonly evidence = this.tables.records<ParameterEvidence>('evidence', MAX_RECORDS);

  /**
   * A short segment can be idle only as a session: `/en/` and `/ko/` may well begin with the same pages.
   * So can a name that a person would read, such as `topic-31.ko.html`.
   */
  mayBeIdle(url: UrlFeatures, token: Token): boolean {
    if (!token.inPath || this.host.sessions.isSession(url, token)) return true;
    return roleOf(token) === 'token' && (token.kind === 'id' || !/[-_.]/.test(token.value));
  }

  coarseScope(url: UrlFeatures, token: Token): number {
    if (this.host.sessions.isSession(url, token)) return slotId(url, token);
    return (token.coarseScope ??= hashCoarseScope(url, token));
  }

  /** A choice is told apart by the word beside it that names the kind of page: `page` beside `mode=list`. */
  fineScope(url: UrlFeatures, token: Token): number {
    if (this.host.sessions.isSession(url, token)) return mix((token.fineScope ??= hashFineScope(url, token)), 1);
    if (roleOf(token) !== 'choice') return (token.fineScope ??= hashFineScope(url, token));
    const namesKind = (other: Token): boolean =>
      url.pattern.includes(`${other.slot}=${other.value}`) && !this.evidence.get(this.coarseScope(url, other))?.repeats;
    const kind = url.tokens.find(
      (other) => other !== token && !other.inPath && other.kind === 'word' && namesKind(other),
    );
    return mix(this.coarseScope(url, token), kind?.hash ?? 0);
  }

  provesIdle(evidence: ParameterEvidence): boolean {
    const { contents, isSession, redundantRun, differences, role } = evidence;
    if (contents.length < this.host.settings.aliasContents)
      return isSession === true && redundantRun >= MIN_SESSION_REPEATS && differences === 0;
    return redundantRun >= MIN_REPEATS[role] && isUncontradicted(evidence);
  }

  /** It has begun to look idle, but may not be proved so yet. */
  seemsIdle(url: UrlFeatures, token: Token): boolean {
    const evidence = this.mayBeIdle(url, token) ? this.evidence.get(this.coarseScope(url, token)) : undefined;
    if (!evidence || evidence.repeats < MIN_REPEATS.token || !isUncontradicted(evidence)) return false;
    // A file's name may be as long as a token that stands at the same depth elsewhere.
    return !token.inPath || Boolean(this.evidence.get(this.fineScope(url, token))?.repeats);
  }

  /** The scope whose evidence proves the token idle here. The coarse one counts once the fine one has agreed. */
  idleScope(url: UrlFeatures, token: Token): number | undefined {
    if (!this.mayBeIdle(url, token)) return undefined;
    const coarseId = this.coarseScope(url, token);
    const coarse = this.evidence.get(coarseId);
    if (!coarse?.repeats) return undefined;
    const { role, values } = coarse;
    if (role === 'choice' && values.length < MIN_IDLE_VALUES && !values.includes(token.hash)) return undefined;
    const fineId = this.fineScope(url, token);
    const fine = this.evidence.get(fineId);
    if (!fine?.redundantRun || !isUncontradicted(fine)) return undefined;
    return this.provesIdle(coarse) ? coarseId : this.provesIdle(fine) ? fineId : undefined;
  }

  withoutIdleTokens(url: UrlFeatures): UrlFeatures {
    const matters = (token: Token): boolean => !this.seemsIdle(url, token) && this.idleScope(url, token) === undefined;
    return { ...url, tokens: url.tokens.filter(matters) };
  }

  group(scope: number): string {
    return this.host.group('alias', scope);
  }

  /** Noise has been found, which made one page seem to differ at every visit. */
  discountNoise(): void {
    for (const [id, evidence] of this.evidence.entries()) {
      const differences = evidence.role === 'token' ? 0 : evidence.differences - evidence.slight;
      Object.assign(this.evidence.edit(id, evidence), { differences, slight: 0 });
    }
  }
}

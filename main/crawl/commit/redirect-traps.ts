import type { Facts } from '../../../shared/codes/phrases.ts';
import type { Detection } from '../../../shared/rules.ts';
import { FRONT_RANK, type UrlUpdate } from '../../model/batch.ts';
import type { ClaimedUrl } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { MAX_REDIRECTS } from '../admission/rules.ts';
import { isRedirect, redirectTarget } from '../fetch/results.ts';
import type { Lookups } from '../storage.ts';
import type { Detectors } from '../traps/model/boundary.ts';
import type { DecisionListener } from './draft.ts';
import { pageOf, type Outcome } from './outcome.ts';

const MAX_SAMPLES = 8;
/** PostgreSQL cannot index a key of over 2,704 bytes, and a pattern can be as long as a URL. */
const MAX_ID_CHARS = 2000;

interface RedirectFindings {
  updates: UrlUpdate[];
  detections: Detection[];
}

/** Finds redirects and refreshes that form a loop or go on without end. Those of one pattern are one trap. */
export class RedirectTraps {
  constructor(
    private readonly lookups: Lookups,
    private readonly detectors: Detectors,
    private readonly listener: DecisionListener,
    private readonly detections: ReadonlyMap<string, Detection>,
  ) {}

  /** To be called once the outcome is stored. */
  async inspect(outcome: Outcome): Promise<RedirectFindings | null> {
    const { url, result } = outcome;
    const redirected = isRedirect(result);
    const target = redirected ? redirectTarget(url, result) : pageOf(outcome)?.refresh;
    // A page that refreshes to itself only reloads.
    if (!target || (!redirected && target.key === url.key)) return null;
    const steps = await this.lookups.redirectsFrom(target.key);
    const [first] = steps;
    if (!first) return null;

    if (redirected && url.hops === MAX_REDIRECTS) {
      const detection = this.detect('redirect-chain', url, [url, target], url.hops + 1, { hops: url.hops + 1 });
      const verdict = {
        state: 'held',
        reason: 'too-many-redirects',
        evidence: { hops: url.hops + 1 },
        detection: detection.id,
      } as const;
      return first.state === 'held' ? { updates: [{ id: first.id, verdict }], detections: [detection] } : null;
    }
    if (steps.at(-1)?.id !== url.id || steps.some(({ state }) => state === 'queued' || state === 'fetching'))
      return null;
    // /page -> /set-cookie -> /page is no loop if /page answers once the cookie is sent, so try it once more.
    if (steps.some(({ evidence }) => evidence?.setCookie) && steps.every(({ attempts }) => attempts === 0)) {
      this.listener.requeued(hostnameOf(first.key));
      return {
        updates: [{ id: first.id, verdict: { state: 'queued' }, attempts: 1, rank: FRONT_RANK }],
        detections: [],
      };
    }
    return {
      updates: redirected ? [{ id: url.id, verdict: { state: 'failed', reason: 'redirect-loop' } }] : [],
      detections: [this.detect('redirect-loop', url, steps, steps.length, { length: steps.length })],
    };
  }

  private detect(
    kind: 'redirect-loop' | 'redirect-chain',
    url: ClaimedUrl,
    members: Address[],
    fetched: number,
    evidence: Facts,
  ): Detection {
    const [{ key } = url] = members;
    const pattern = this.detectors.patternOf(key);
    const id = `${kind} ${pattern}`.slice(0, MAX_ID_CHARS);
    const before = this.detections.get(id);
    const samples = [...new Set([...(before?.samples ?? []), ...members.map(({ href }) => href)])].slice(
      0,
      MAX_SAMPLES,
    );
    const again = before?.samples.includes(url.href) ?? false;
    return {
      id,
      host: hostnameOf(key),
      pattern,
      kind,
      standing: 'held',
      entry: before?.entry ?? members[0]?.href ?? url.href,
      samples,
      fetched: (before?.fetched ?? 0) + (again ? 0 : fetched),
      evidence,
      // The pattern may hold real pages too, and blocking one URL breaks the loop.
      suggestedRule: before?.suggestedRule ?? `exact:${key}`,
    };
  }
}

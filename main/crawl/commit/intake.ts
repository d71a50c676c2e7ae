import { FRONT_RANK } from '../../model/batch.ts';
import type { ClaimedUrl, KnownUrl, Role, Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { Run } from '../engine/run.ts';
import { holdVerdict } from './candidates.ts';
import type { Draft } from './draft.ts';

export const MAX_REDIRECTS = 20;

/** A way from a fetched URL to another: a link, a sitemap's entry or a redirect. */
export interface Lead extends Address {
  from: ClaimedUrl;
  role: Role;
  depth: number;
  /** Redirects in a row, this one included; 0 for a link. */
  hops: number;
  nofollow: boolean;
  lineage: string | null;
  /** For an asset: how many stylesheets lie between it and its page. */
  nesting?: number;
}

/** Whether one more way to a URL can change what was decided about it. */
export function isOpenToAppeal({ state, reason }: Pick<Verdict, 'state' | 'reason'>): boolean {
  return reason === 'nofollow' || (state === 'held' && reason !== 'held-by-operator');
}

/** Turned away as a page, for a reason that does not hold for an asset. */
function wasNoAsset(known: Pick<Verdict, 'state' | 'reason'>): boolean {
  return known.reason === 'out-of-scope' || known.reason === 'not-included' || isOpenToAppeal(known);
}

function admit(run: Run, lead: Lead, blocked: boolean): { verdict: Verdict; rank: number } {
  const { key, depth, hops, role, lineage } = lead;
  const refuse = (verdict: Verdict): { verdict: Verdict; rank: number } => ({ verdict, rank: depth });
  const queue = (penalty: number): { verdict: Verdict; rank: number } => ({
    verdict: { state: 'queued' },
    rank: hops > 0 && penalty === 0 && role !== 'asset' ? FRONT_RANK : depth + penalty,
  });
  const objection = run.policy.objection(lead) ?? run.robots.objection(lead);
  if (objection && objection !== 'unknown') return refuse(objection);
  const allowed = (): boolean => run.policy.allowed.firstMatch(lead) !== undefined;
  if (lead.nofollow && !allowed()) return refuse({ state: 'skipped', reason: 'nofollow' });
  if (hops > MAX_REDIRECTS && !allowed())
    return refuse({ state: 'held', reason: 'too-many-redirects', evidence: { hops } });
  if (blocked || run.policy.exempts(lead)) return queue(lead.nesting ?? 0);
  const judgement = run.detectors.judgeLink({
    key,
    depth,
    lineage,
    referrer: role === 'listed' ? null : lead.from.key,
    penalty: 0,
  });
  return judgement.hold ? refuse(holdVerdict(judgement)) : queue(judgement.penalty);
}

function meetAgain(run: Run, draft: Draft, lead: Lead, known: KnownUrl): void {
  const { id } = known;
  if (known.state !== 'queued' && known.state !== 'skipped' && known.state !== 'held') run.meters.linksBack++;
  if (lead.nofollow) return;
  // A sitemap puts every page next to the root, which says nothing about the site.
  if (lead.depth < known.depth && lead.role !== 'listed')
    draft.updates.push({ id, nearer: { depth: lead.depth, referrerId: lead.from.id } });
  if (lead.role === 'root') draft.updates.push({ id, role: 'root' });
  if (lead.role === 'asset' && wasNoAsset(known)) {
    const { verdict, rank } = admit(run, lead, false);
    return void draft.updates.push({ id, was: known.state, role: 'asset', verdict, rank });
  }
  if (!isOpenToAppeal(known) && !(lead.role === 'root' && known.state === 'skipped')) return;
  const { verdict, rank } = admit(run, lead, false);
  if (verdict.state !== known.state) draft.updates.push({ id, was: known.state, verdict, rank, lineage: lead.lineage });
}

/** Admits what a lead leads to, or notes that it was known. Returns the verdict on a new URL. */
export function takeIn(run: Run, draft: Draft, lead: Lead): Verdict | null {
  const { key, href, role, depth, hops, lineage } = lead;
  const known = draft.known.get(key);
  if (known) {
    meetAgain(run, draft, lead, known);
    return null;
  }
  const drafted = draft.discoveries.get(key);
  if (
    drafted &&
    (lead.nofollow || (!(role === 'asset' ? wasNoAsset : isOpenToAppeal)(drafted.verdict) && role !== 'root'))
  ) {
    if (!lead.nofollow && depth < drafted.depth)
      Object.assign(drafted, { depth, rank: Math.min(depth, drafted.rank), referrerId: lead.from.id });
    return null;
  }
  const blockedBy = run.policy.blockedBy(lead);
  const { verdict, rank } = admit(run, lead, blockedBy !== null);
  const [host, pattern, referrerId] = [hostnameOf(key), run.detectors.patternOf(key), lead.from.id];
  const discovery = { key, href, role, host, pattern, depth, rank, hops, verdict, blockedBy, referrerId, lineage };
  draft.grouping.place(discovery, () => run.detectors.patternOf(lead.from.key));
  draft.discoveries.set(key, discovery);
  if (blockedBy !== null)
    run.meters.decided(href, { state: 'blocked', reason: 'blacklisted', evidence: { rule: blockedBy } });
  // Links to other sites are so many that they would drown the feed.
  else if (verdict.state !== 'queued' && verdict.reason !== 'out-of-scope') run.meters.decided(href, verdict);
  return verdict;
}

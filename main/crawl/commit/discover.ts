import type { KnownUrl, Role, Verdict } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { isPost } from '../../url/post.ts';
import { admitLink, type FoundLink } from '../admission/admit.ts';
import { isWantedAsset } from '../admission/policy.ts';
import { lacksBody } from '../assets/missing-files.ts';
import type { BatchDraft } from './draft.ts';

type Decided = Pick<Verdict, 'state' | 'reason'>;

/** Whether another link can change the verdict: one without nofollow or an action's label, or one that a detector judges differently. */
export function dependsOnLink({ state, reason }: Decided): boolean {
  return (
    reason === 'nofollow' ||
    reason === 'action-link' ||
    reason === 'fetch-undone' ||
    (state === 'held' && reason !== 'held-by-operator')
  );
}

/** An image or a feed on another site is refused as a link's target, but wanted once a page embeds or announces it. */
function wasRefusedOnlyAsPage(verdict: Decided, role: Role): boolean {
  if (role !== 'asset') return role === 'feed' && verdict.reason === 'out-of-scope';
  return (
    verdict.reason === 'out-of-scope' ||
    verdict.reason === 'not-included' ||
    verdict.reason === 'ignored-parameter' ||
    dependsOnLink(verdict)
  );
}

/**
 * The detectors give no lineage for a page that they already know, and would judge its links as they do a root's. Each
 * recrawl would then release what the first crawl had held, though it is the same link on the same page.
 */
function wasJudgedHere(draft: BatchDraft, { from, lineage }: FoundLink, known: KnownUrl): boolean {
  return lineage === null && draft.heldLinks.get(from.id)?.has(known.id) === true;
}

function updateKnown(draft: BatchDraft, link: FoundLink, known: KnownUrl): void {
  const { id, state } = known;
  if (state !== 'queued' && state !== 'skipped' && state !== 'held') draft.listener.linkedBack();
  // A token in the body may have expired since.
  if (link.posted && link.href !== link.key && state !== 'fetching') draft.updates.push({ id, href: link.href });
  if (link.nofollow || link.action) return;
  // A sitemap puts every page next to the root, which says nothing about its depth in the site.
  if (link.depth < known.depth && link.role !== 'listed')
    draft.updates.push({ id, shorterPath: { depth: link.depth, referrerId: link.from.id } });
  if (link.role === 'root') draft.updates.push({ id, role: 'root' });
  const isRequested = link.role === 'requested' && (state === 'queued' || state === 'skipped' || state === 'held');
  if (isWantedAsset(link)) {
    const { verdict, rank } = admitLink(draft.admission, link, false);
    if (state !== 'failed' && lacksBody(known) && verdict.state === 'queued')
      draft.updates.push({
        id,
        expectedState: state,
        role: 'asset',
        rank,
        verdict: { ...verdict, keepsResult: false },
      });
  } else if (isRequested || wasRefusedOnlyAsPage(known, link.role)) {
    draft.updates.push({ id, expectedState: state, role: link.role, ...admitLink(draft.admission, link, false) });
  } else if (
    (dependsOnLink(known) && !wasJudgedHere(draft, link, known)) ||
    (link.redirects > 0 && known.reason === 'ignored-parameter') ||
    (link.role === 'root' && state === 'skipped')
  ) {
    const { verdict, rank } = admitLink(draft.admission, link, false);
    if (verdict.state !== state) draft.updates.push({ id, expectedState: state, verdict, rank, lineage: link.lineage });
  }
}

function addNew(draft: BatchDraft, link: FoundLink): void {
  const { policy, detectors } = draft.admission;
  const { key, href, role, depth, redirects: hops, lineage } = link;
  const blockedBy = policy.blockedBy(link);
  const { verdict, rank } = admitLink(draft.admission, link, blockedBy !== null);
  const [host, pattern, referrerId] = [hostnameOf(key), detectors.patternOf(key), link.from.id];
  const discovery = { key, href, role, host, pattern, depth, rank, hops, verdict, blockedBy, referrerId, lineage };
  draft.grouping.assign(discovery, () => detectors.patternOf(link.from.key));
  draft.discoveries.set(key, discovery);
  if (blockedBy !== null)
    draft.listener.decided(href, { state: 'blocked', reason: 'blacklisted', evidence: { rule: blockedBy } });
  // Links to other sites are so many that they would drown the live feed.
  else if (verdict.state !== 'queued' && verdict.reason !== 'out-of-scope') draft.listener.decided(href, verdict);
}

/** Adds a link's target to the batch with its verdict, or updates the target if the crawl has met it. */
export function discover(draft: BatchDraft, link: FoundLink): void {
  // Anyone can write a link or a redirect in the form of a POST, and must not get the crawl to send it.
  if (!link.posted && isPost(link.href)) link.action = 'POST';
  const { key, role, depth } = link;
  const known = draft.known.get(key);
  // An icon may have led to it before a link whose label says what it does.
  const logsOut = link.text !== undefined && draft.admission.policy.logsOut(link);
  if (logsOut && known?.state === 'queued' && known.depth > 0)
    return void draft.updates.push({
      id: known.id,
      expectedState: 'queued',
      ...admitLink(draft.admission, link, false),
    });
  if (known) return updateKnown(draft, link, known);
  const drafted = draft.discoveries.get(key);
  if (!drafted) return addNew(draft, link);
  if (link.nofollow || link.action) return;
  const mayChange = dependsOnLink(drafted.verdict) || wasRefusedOnlyAsPage(drafted.verdict, role);
  const isUnfolded = link.redirects > 0 && drafted.verdict.reason === 'ignored-parameter';
  if (role === 'root' || logsOut || isUnfolded || mayChange) return addNew(draft, link);
  if (depth < drafted.depth)
    Object.assign(drafted, { depth, rank: Math.min(depth, drafted.rank), referrerId: link.from.id });
}

// "Fetch what is missing". A saved page chose these addresses, and not the operator, so every safeguard holds.
import { REQUESTED_RANK, type Batch } from '../../model/batch.ts';
import type { KnownUrl, Role, Verdict } from '../../model/records.ts';
import { actionOfRequest } from '../../page/script/acting.ts';
import type { Address } from '../../url/address.ts';
import { isPost } from '../../url/post.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import type { Policy } from '../admission/policy.ts';
import { firstRuling } from '../admission/rules.ts';
import { requestedUrl } from '../admission/seeds.ts';
import type { Lookups } from '../storage.ts';

export interface MissingFile extends Address {
  /** It is shown as a page or in a frame. */
  isPage: boolean;
}

type Standing = Pick<KnownUrl, 'state' | 'reason'>;

/** The label of a link may have shown what it does, and cannot be seen again here. */
const actsByLabel = (reason: string | null | undefined): boolean =>
  reason === 'action-link' || reason === 'log-out-link';

/** Whether a URL that the crawl has met has no stored body, and may get one by being asked for again. */
export const lacksBody = ({ state, reason }: Standing): boolean =>
  state === 'fetched'
    ? reason === 'checked' || reason === 'not-text' || reason === 'too-large'
    : ['queued', 'skipped', 'held', 'failed'].includes(state) && !actsByLabel(reason);

/** A page of the crawl stays one. Anything else is saved as a file, wherever it lies. */
const roleOf = (policy: Policy, file: MissingFile): Role =>
  file.isPage && !policy.isOutside({ ...file, role: 'page' }) ? 'page' : 'asset';

/** Why it may not be asked for. robots.txt and the address guard have their say just before the request. */
export function objectionTo(policy: Policy, file: MissingFile): Verdict | undefined {
  if (isPost(file.href)) return { state: 'skipped', reason: 'action-link', evidence: { action: 'POST' } };
  const url = { ...file, role: roleOf(policy, file), rank: REQUESTED_RANK, action: actionOfRequest(file.href) };
  return firstRuling(url, { policy });
}

/** Puts the files before all other URLs and past every limit. `from` is the key of the page that asked for one. */
export async function queueMissing(
  policy: Policy,
  lookups: Lookups,
  files: (MissingFile & { from?: string })[],
): Promise<{ batch: Batch; queued: Address[] }> {
  const known = await lookups.known(files.flatMap(({ key, from }) => (from === undefined ? key : [key, from])));
  const batch: Required<Pick<Batch, 'discoveries' | 'updates'>> = { discoveries: [], updates: [] };
  const queued: Address[] = [];
  const roots = new Set(policy.config.roots.map((root) => parseTypedUrl(root).key));
  for (const file of new Map(files.map((each) => [each.key, each])).values()) {
    const [url, page] = [known.get(file.key), known.get(file.from ?? '')];
    const [role, objection] = [roleOf(policy, file), objectionTo(policy, file)];
    const isRefused = objection !== undefined || policy.blockedBy(file) !== null;
    if (url && (isRefused || !lacksBody(url))) continue;
    if (!isRefused) queued.push(file);
    if (url) {
      // A root keeps its role. "Not modified" would bring no body.
      const verdict: Verdict = { state: 'queued', keepsResult: false };
      batch.updates.push({
        id: url.id,
        verdict,
        rank: REQUESTED_RANK,
        attempts: 0,
        notBefore: 0,
        ...(!roots.has(file.key) && { role }),
      });
    } else {
      const fresh = requestedUrl(policy, { key: file.key, href: file.href });
      const place = page && { referrerId: page.id, depth: page.depth + (role === 'page' ? 1 : 0) };
      batch.discoveries.push({ ...fresh, ...place, role, verdict: objection ?? { state: 'queued' } });
    }
  }
  return { batch, queued };
}

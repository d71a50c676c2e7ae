import type { MissingFile } from '../../shared/completeness.ts';
import type { UrlRow } from '../../shared/urls.ts';
import type { Policy } from '../crawl/admission/policy.ts';
import { objectionTo } from '../crawl/assets/missing-files.ts';
import type { Missing } from './lookup.ts';

/** Asking again would bring the same answer. */
const FINAL_REASONS =
  /^(?:not-found|gone|soft-404|robots-disallowed|robots-forbidden|private-address|action-link|log-out-link|bad-redirect|redirect-loop|too-many-redirects|login-required)$/;

/** Why an address has no stored answer, and whether "Fetch what is missing" is likely to get one. */
export async function causeOfMissing(
  { views, policy }: { views: { url(key: string): Promise<UrlRow | null> }; policy: Policy },
  { address, why }: Missing,
  isPage: boolean,
): Promise<Pick<MissingFile, 'reason' | 'evidence' | 'fetchable'>> {
  if (why === 'noarchive') return { reason: why, evidence: null, fetchable: false };
  if (why === 'blocked')
    return { reason: 'blacklisted', evidence: { rule: policy.blockedBy(address) ?? '' }, fetchable: false };
  const objection = objectionTo(policy, { ...address, isPage });
  if (objection?.reason) return { reason: objection.reason, evidence: objection.evidence ?? null, fetchable: false };
  const row = await views.url(address.key);
  if (!row) return { reason: 'never-requested', evidence: null, fetchable: true };
  const { state, reason, evidence } = row;
  if (state === 'queued' || state === 'fetching') return { reason: 'waiting', evidence: null, fetchable: true };
  if (reason === null || reason === 'checked' || reason === 'not-text')
    return { reason: 'not-kept', evidence: null, fetchable: state === 'fetched' };
  const isTooLarge = reason === 'too-large' && evidence?.maxBytes === policy.settings.maxFileBytes;
  return { reason, evidence, fetchable: state !== 'redirected' && !isTooLarge && !FINAL_REASONS.test(reason) };
}

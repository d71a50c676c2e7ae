import type { Facts } from '../../shared/codes/phrases.ts';
import type { Finding, FindingKind } from '../../shared/report.ts';

export type Related = Pick<Finding, 'related' | 'relatedTotal' | 'foundOn' | 'foundOnTotal'>;

/** A finding whose related URLs are read only on demand: most findings are counted and never shown. */
export interface LazyFinding extends Pick<Finding, 'kind' | 'url' | 'status' | 'reason' | 'facts' | 'subject'> {
  related: Finding['related'] | ((limit: number) => Promise<Related>);
}

export const withoutText = (urls: { url: string }[]): Finding['related'] => urls.map(({ url }) => ({ url, text: '' }));

export function lazyFinding(
  kind: FindingKind,
  { url, status = null }: { url: string; status?: number | null },
  facts: Facts = {},
  related: LazyFinding['related'] = [],
): LazyFinding {
  return { kind, url, status, reason: null, facts, related };
}

export async function relatedOf({ related }: LazyFinding, limit: number): Promise<Related> {
  return Array.isArray(related) ? { related: related.slice(0, limit), relatedTotal: related.length } : related(limit);
}

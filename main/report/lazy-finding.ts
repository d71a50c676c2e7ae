import type { Facts } from '../../shared/codes/phrases.ts';
import type { Finding, FindingKind } from '../../shared/report.ts';
import type { AuditedUrl } from './storage.ts';

export type Related = Pick<Finding, 'related' | 'relatedTotal'>;

/** A finding whose related URLs are read only on demand: most findings are counted and never shown. */
export interface LazyFinding {
  summary: Omit<Finding, keyof Related>;
  loadRelated(limit: number): Promise<Related>;
}

export const withoutAnchorText = (urls: string[], relatedTotal: number): Related => ({
  related: urls.map((url) => ({ url, text: '' })),
  relatedTotal,
});

export function lazyFinding(
  kind: FindingKind,
  { url, status, reason = null }: AuditedUrl & { reason?: string | null },
  facts: Facts = {},
  loadRelated: LazyFinding['loadRelated'] = async () => withoutAnchorText([], 0),
): LazyFinding {
  return { summary: { kind, url, status, reason, facts }, loadRelated };
}

import type { Facts } from '../../shared/codes/phrases.ts';
import type { Finding, FindingKind } from '../../shared/report.ts';
import type { AuditedUrl } from './storage.ts';

export type Related = Pick<Finding, 'related' | 'relatedTotal'>;

/** A finding whose related URLs are read only on demand: most findings are counted and never shown. */
export interface Found {
  finding: Omit<Finding, keyof Related>;
  relate(limit: number): Promise<Related>;
}

export const bare = (urls: string[], relatedTotal: number): Related => ({
  related: urls.map((url) => ({ url, text: '' })),
  relatedTotal,
});

const unrelated = async (): Promise<Related> => bare([], 0);

export function found(
  kind: FindingKind,
  { url, status, reason = null }: AuditedUrl & { reason?: string | null },
  facts: Facts = {},
  relate: Found['relate'] = unrelated,
): Found {
  return { finding: { kind, url, status, reason, facts }, relate };
}

import type { HeaderList } from '../../../shared/urls.ts';
import type { ClaimedUrl, Verdict } from '../../model/records.ts';
import { fromJson } from './fragments.ts';

export type ClaimRow = Omit<ClaimedUrl, 'referrer' | 'earlier' | 'version'> &
  Record<'referrerKey' | 'referrerHref' | 'earlier' | 'checksum' | 'gist' | 'headers', string | null>;

export function toClaimed(row: ClaimRow): ClaimedUrl {
  const { referrerKey, referrerHref, earlier, checksum, gist, headers } = row;
  // Named one by one, since spreading a row of the driver's is slow.
  return {
    id: row.id,
    key: row.key,
    href: row.href,
    role: row.role,
    depth: row.depth,
    rank: row.rank,
    hops: row.hops,
    attempts: row.attempts,
    lineage: row.lineage,
    referrer: referrerKey === null ? null : { key: referrerKey, href: referrerHref ?? referrerKey },
    earlier: fromJson<Verdict>(earlier),
    version: headers === null ? null : { checksum, gist, headers: JSON.parse(headers) as HeaderList },
  };
}

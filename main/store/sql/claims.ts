import type { HeaderList } from '../../../shared/urls.ts';
import type { ClaimedUrl, Verdict } from '../records.ts';
import { fromJson } from './fragments.ts';

export type ClaimRow = Omit<ClaimedUrl, 'referrer' | 'earlier' | 'version'> &
  Record<'referrerKey' | 'referrerHref' | 'earlier' | 'checksum' | 'gist' | 'headers', string | null>;

export function toClaimed({
  referrerKey,
  referrerHref,
  earlier,
  checksum,
  gist,
  headers,
  ...row
}: ClaimRow): ClaimedUrl {
  return {
    ...row,
    referrer: referrerKey === null ? null : { key: referrerKey, href: referrerHref ?? referrerKey },
    earlier: fromJson<Verdict>(earlier),
    version: headers === null ? null : { checksum, gist, headers: JSON.parse(headers) as HeaderList },
  };
}

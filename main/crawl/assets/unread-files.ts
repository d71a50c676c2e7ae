import { isUnreadReason } from '../../../shared/codes/reasons.ts';
import type { ClaimedUrl, Verdict } from '../../model/records.ts';
import { isLikelyDocument } from '../../page/formats/hints.ts';

/** Raise it when a format is added. A file that an earlier table could not read is then downloaded by the next recrawl. */
export const FORMATS_VERSION = 2;

export const isUnreadFile = ({ reason }: Verdict): boolean =>
  reason === 'not-text' || reason === 'saved' || isUnreadReason(reason);

/** "Not modified" would leave it unread for ever, though the table may have its format now. */
export function awaitsNewFormats({ href, earlier, version }: ClaimedUrl): boolean {
  if (!earlier || !isUnreadFile(earlier) || earlier.evidence?.formats === FORMATS_VERSION) return false;
  return isLikelyDocument(new URL(href).pathname, version?.headers ?? []);
}

// A file without text, such as a captcha or an archive that is packed on request, may differ at every fetch.
import type { NoiseEvidence } from '../../model/changes.ts';
import { headerValue } from '../../util/headers.ts';
import { sizeOf } from '../size.ts';
import type { StoredAnswer } from '../storage.ts';
import { fileSlot } from './slots.ts';

type FileAnswer = Pick<StoredAnswer, 'headers' | 'checksum' | 'bytes'>;

/** A larger file is not downloaded a second time. */
export const MAX_REFETCHED_FILE_BYTES = 5 * 2 ** 20;

const identityOf = ({ checksum, headers }: FileAnswer): string => checksum ?? headerValue(headers, 'etag') ?? '';

/** What two fetches in one visit prove. A file that only bears a time stamp keeps its size, until it is edited. */
export function fileEvidence(
  first: FileAnswer,
  again: FileAnswer,
  { key, ...page }: { recrawl: number; urlId: number; key: string },
): NoiseEvidence[] {
  const isResized = sizeOf(first) !== sizeOf(again);
  if (!isResized && identityOf(first) === identityOf(again)) return [];
  const slots = [fileSlot(key, 'bytes'), ...(isResized ? [fileSlot(key, 'size')] : [])];
  return slots.map(({ id, witness }) => ({ ...page, slot: id, witness }));
}

import { headerValue } from '../util/headers.ts';
import type { StoredAnswer } from './storage.ts';

/** The size of a file, from its header where the body was not downloaded. */
export const sizeOf = ({ bytes, headers }: Pick<StoredAnswer, 'bytes' | 'headers'>): number =>
  bytes || Number(headerValue(headers, 'content-length') ?? 0);

import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import { isUtf8 } from 'node:buffer';
import { CrawldeckError } from '../../../shared/problem.ts';

export const MAX_LIST_BYTES = 16 * 2 ** 20;
const SAMPLE_BYTES = 64 * 1024;

/** The text of a list, with LF for every line end. */
export function listText(source: Uint8Array | string, file: string): string {
  if (Buffer.byteLength(source) > MAX_LIST_BYTES) {
    throw new CrawldeckError('file-too-large', { file, maxBytes: MAX_LIST_BYTES });
  }
  const text = typeof source === 'string' ? source : legacyHookDecode(source, encodingOf(source));
  if (text.includes('\0') || /^(%PDF-|\{\\rtf)/.test(text)) throw new CrawldeckError('not-a-text-file', { file });
  return text.replace(/\r\n?/g, '\n').replace(/[\ufeff\u200b]/g, '');
}

/** For a file without a byte order mark. Excel saves CSV in the system's code page, which in Korea is EUC-KR. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[1] === 0 && bytes[3] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[2] === 0) return 'utf-16be';
  if (isUtf8(bytes)) return 'utf-8';
  const guesses = analyse(bytes.subarray(0, SAMPLE_BYTES));
  return guesses.some(({ name }) => name === 'EUC-KR') ? 'euc-kr' : 'windows-1252';
}

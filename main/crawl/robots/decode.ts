import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { decodeBody } from '../../page/decode.ts';
import { MAX_ROBOTS_BYTES } from '../../page/limits.ts';

/** The file's lines with one character for each byte, since paths are compared as bytes whatever their encoding. */
export function byteLines(body: Uint8Array): string[] {
  const bytes = body.subarray(0, MAX_ROBOTS_BYTES);
  const isUtf16 = getBOMEncoding(bytes)?.startsWith('utf-16');
  const text = Buffer.from(isUtf16 ? Buffer.from(decodeBody(bytes, null).text) : bytes).toString('latin1');
  const lines = text.replace(/^\xef\xbb?\xbf?/, '').split(/\r\n?|\n/);
  // The limit may have cut `Disallow: /private` to `Disallow: /`, so the last line is dropped.
  if (body.length >= MAX_ROBOTS_BYTES) lines.pop();
  return lines;
}

export function bytesToText(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

/** The file as text for display, with the line numbers that a `RobotsAnswer` refers to. */
export function decodeRobots(body: Uint8Array): string {
  return bytesToText(byteLines(body).join('\n'));
}

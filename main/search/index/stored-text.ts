import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { decompress } from '../../util/compression.ts';
import { applyDelta, deltaOf } from './delta.ts';

/** A page's text, a line for each block. */
export interface StoredText {
  content: string;
  /** In closed tabs and the like. */
  collapsed: string;
  /** The description, and what menus and footers say outside their links. */
  margins: string;
}

/** Begins a delta, and no deflate stream. Three bytes of length follow. */
const DELTA = 0xff;
const HEADER = 4;
/** A larger body would take too long to unpack for a snippet. */
const LARGEST_BASE = 128 * 1024;
/** About what deflate achieves. */
const WORTHWHILE = 0.4;

/** Where `needsBody`, the bytes mean something only with the packed body appended to them. */
export function packText(stored: StoredText, body: Uint8Array): { bytes: Uint8Array; needsBody: boolean } {
  const text = Buffer.from(`${stored.content}\f${stored.collapsed}\f${stored.margins}`);
  const delta = body.length <= LARGEST_BASE ? deltaOf(text, body) : undefined;
  if (!delta || delta.length > WORTHWHILE * text.length) {
    // A copy, since a pooled Buffer would take its whole pool along to the writer's thread.
    return { bytes: new Uint8Array(deflateRawSync(text, { level: 2 })), needsBody: false };
  }
  const bytes = new Uint8Array(HEADER + delta.length);
  new DataView(bytes.buffer).setUint32(0, (DELTA << 24) | delta.length);
  bytes.set(delta, HEADER);
  return { bytes, needsBody: true };
}

function textIn(packed: Uint8Array): string {
  if (packed[0] !== DELTA) return inflateRawSync(packed).toString();
  const end = HEADER + (new DataView(packed.buffer, packed.byteOffset).getUint32(0) & 0xffffff);
  return end < packed.length
    ? applyDelta(packed.subarray(HEADER, end), decompress(packed.subarray(end))).toString()
    : '';
}

export function unpackText(packed: Uint8Array): StoredText {
  const [content = '', collapsed = '', margins = ''] = textIn(packed).split('\f');
  return { content, collapsed, margins };
}

/** What an export gives as the page's text. */
export function exportedText(packed: Uint8Array): string {
  const { content, collapsed } = unpackText(packed);
  return content && collapsed ? `${content}\n${collapsed}` : content || collapsed;
}

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { decompress } from '../../util/compression.ts';
import { applyDelta, deltaOf } from './delta.ts';

/** A page's text, a line for each block. */
export interface StoredText {
  content: string;
  /** In closed tabs and the like. */
  collapsed: string;
  /** The description, and what menus and footers say outside their links. */
  boilerplate: string;
}

/** A first byte that no deflate stream has. Three bytes of length follow. */
const DELTA = 0xff;
const HEADER_BYTES = 4;
/** A larger body would take too long to unpack for a snippet. */
const MAX_BASE_BYTES = 128 * 1024;
/** Of the text's size. Deflate achieves about this, and needs no body. */
const MAX_DELTA_SHARE = 0.4;

/** Where `needsBody`, the bytes mean something only with the packed body appended to them. */
export function packText(stored: StoredText, body: Uint8Array): { bytes: Uint8Array; needsBody: boolean } {
  const text = Buffer.from(`${stored.content}\f${stored.collapsed}\f${stored.boilerplate}`);
  const delta = body.length <= MAX_BASE_BYTES ? deltaOf(text, body) : undefined;
  if (!delta || delta.length > MAX_DELTA_SHARE * text.length) {
    // A copy, since a pooled Buffer would take its whole pool along to the writer's thread.
    return { bytes: new Uint8Array(deflateRawSync(text, { level: 2 })), needsBody: false };
  }
  const bytes = new Uint8Array(HEADER_BYTES + delta.length);
  new DataView(bytes.buffer).setUint32(0, (DELTA << 24) | delta.length);
  bytes.set(delta, HEADER_BYTES);
  return { bytes, needsBody: true };
}

function textIn(packed: Uint8Array): string {
  if (packed[0] !== DELTA) return inflateRawSync(packed).toString();
  const end = HEADER_BYTES + (new DataView(packed.buffer, packed.byteOffset).getUint32(0) & 0xffffff);
  return end < packed.length
    ? applyDelta(packed.subarray(HEADER_BYTES, end), decompress(packed.subarray(end))).toString()
    : '';
}

export function unpackText(packed: Uint8Array): StoredText {
  const [content = '', collapsed = '', boilerplate = ''] = textIn(packed).split('\f');
  return { content, collapsed, boilerplate };
}

/** What an export gives as the page's text. */
export function exportedText(packed: Uint8Array): string {
  const { content, collapsed } = unpackText(packed);
  return content && collapsed ? `${content}\n${collapsed}` : content || collapsed;
}

import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import sniff from 'html-encoding-sniffer';
import { isAscii, isUtf8, transcode } from 'node:buffer';

const FALLBACK = 'windows-1252';
const PRESCAN_BYTES = 1024;
const LATE_META_BYTES = 64 * 1024;
const SAMPLE_BYTES = 8 * 1024;
/** With fewer bytes outside ASCII than this, detection is a guess. */
const MIN_EVIDENCE_BYTES = 8;
const MIN_CONFIDENCE = 20;

/** Names that servers send although the Encoding Standard does not list them. */
const UNLISTED_LABELS = new Map([
  ...['cp949', 'ms949', 'uhc', 'x-windows-949', 'euckr', 'euc_kr'].map((label) => [label, 'euc-kr'] as const),
  ['cp932', 'shift_jis'],
  ['cp936', 'gbk'],
  ['cp950', 'big5'],
]);

export interface DecodedBody {
  text: string;
  /** Its name in the Encoding Standard, in lower case. */
  encoding: string;
}

/** The first to name a known encoding wins: byte order mark, header, the document itself, detection. */
export function decodeBody(body: Uint8Array, contentType: string | null): DecodedBody {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const encoding =
    getBOMEncoding(bytes) ??
    encodingNamedIn(contentType ?? '') ??
    declaredEncoding(bytes, contentType) ??
    detect(bytes);
  const isSoundUtf8 = encoding === 'utf-8' && isUtf8(bytes);
  return { text: isSoundUtf8 ? decodeSoundUtf8(bytes) : legacyHookDecode(bytes, encoding), encoding };
}

/** Several times as fast as V8's decoder, which takes a byte at a time. */
function decodeSoundUtf8(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString('latin1');
  return transcode(getBOMEncoding(bytes) ? bytes.subarray(3) : bytes, 'utf8', 'utf16le').toString('utf16le');
}

function encodingNamedIn(text: string): string | null {
  const label = /\b(?:charset|encoding)\s*=\s*["']?([\w.:-]+)/i.exec(text)?.[1]?.toLowerCase();
  return label ? (normalizeEncoding(label) ?? UNLISTED_LABELS.get(label) ?? null) : null;
}

function declaredEncoding(bytes: Buffer, contentType: string | null): string | null {
  if (/^\s*text\/plain/i.test(contentType ?? '')) return null;
  // A feed may quote the `meta` of some page.
  const xml = /^[^;]*(?<!xhtml\+)xml/i.test(contentType ?? '');
  const inMeta = sniff(bytes.subarray(0, PRESCAN_BYTES), { xml, defaultEncoding: '' }).toLowerCase();
  if (inMeta) return inMeta;
  const start = bytes.toString('latin1', 0, LATE_META_BYTES);
  const declaration = /^\s*<\?xml[^>]{0,200}>/.exec(start)?.[0];
  const named =
    (declaration && encodingNamedIn(declaration)) || (xml || isAscii(bytes) ? null : lateMetaEncoding(start));
  // What could be read as ASCII is not UTF-16, whatever it says.
  return named?.startsWith('utf-16') ? 'utf-8' : named;
}

/** Browsers also heed a `meta` that a long comment or script has pushed past the prescan. */
function lateMetaEncoding(start: string): string | null {
  const metas = start.replace(/<!--.*?(?:-->|$)/gs, '').match(/<meta\s[^<>]*>/gi) ?? [];
  const names = metas.filter((meta) => /^<meta\s+charset|http-equiv/i.test(meta)).map(encodingNamedIn);
  return names.find((name) => name !== null) ?? null;
}

function detect(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.includes('\x1b$B') ? 'iso-2022-jp' : FALLBACK;
  if (isUtf8(bytes)) return 'utf-8';
  const first = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(Math.max(0, first - 200), first + SAMPLE_BYTES);
  if (isDamagedUtf8(sample)) return 'utf-8';
  if (sample.filter((byte) => byte > 0x7f).length < MIN_EVIDENCE_BYTES) return FALLBACK;
  if (isCommonHangul(sample)) return 'euc-kr';
  const prose = Buffer.from(sample.toString('latin1').replace(/<[^<>]*>/g, ' '), 'latin1');
  const likely = analyse(prose).filter(({ name, confidence }) => confidence >= MIN_CONFIDENCE && !/^UTF/.test(name));
  return likely.map(({ name }) => normalizeEncoding(name)).find((name) => name && name !== 'replacement') ?? FALLBACK;
}

/** A teaser cut in the middle of a character must not turn the whole page to Latin-1. */
function isDamagedUtf8(sample: Buffer): boolean {
  return shareOf(/[^\ufffd]/, sample.toString().match(/\P{ASCII}/gu)) >= 0.8;
}

/** The detector needs more text than a short Korean page has. Other scripts seldom keep to Hangul's rows of EUC-KR. */
function isCommonHangul(sample: Buffer): boolean {
  return shareOf(/[\xb0-\xc8][\xa1-\xfe]/, sample.toString('latin1').match(/[\x80-\xff]./gs)) >= 0.9;
}

function shareOf(pattern: RegExp, characters: string[] | null): number {
  return characters ? characters.filter((character) => pattern.test(character)).length / characters.length : 0;
}

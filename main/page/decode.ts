import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import sniff from 'html-encoding-sniffer';
import { isAscii, isUtf8, transcode } from 'node:buffer';

const FALLBACK = 'windows-1252';
const MAX_LATE_META_BYTES = 64 * 1024;
const MAX_SAMPLE_BYTES = 8 * 1024;
/** With fewer bytes outside ASCII than this, chardet only guesses. */
const MIN_EVIDENCE_BYTES = 8;
const MIN_CONFIDENCE_PERCENT = 20;
/** A common Korean syllable in EUC-KR. Other scripts seldom keep to these rows. */
const HANGUL = /[\xb0-\xc8][\xa1-\xfe]/;
/** Letters in a usual case, some plain and never four accented in a row. `\x92` is the apostrophe of `l’été`. */
const WESTERN_WORD =
  /^(?=.*[A-Za-z])(?!.*[^A-Za-z]{4})(?:[A-Za-z]+\x92)?(?:[A-ZÀ-Þß]+|(?:[A-ZÀ-Þ]?[a-zß-ÿ]+)(?:[A-Z][a-zß-ÿ]+)*)$/;
/** A cell or the sample may end in half a character. */
const MAX_BROKEN_SHARE = 0.1;

/** Labels that servers send although the Encoding Standard does not list them. */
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
  /** Nothing names the encoding, and the bytes are neither valid UTF-8 nor plainly UTF-16. */
  isGuess: boolean;
}

/**
 * The first known encoding among these wins: byte order mark, header, `meta` or XML declaration, detection.
 * `isList` is for text with too few words for chardet, such as a list of addresses from Excel.
 */
export function decodeBody(body: Uint8Array, contentType: string | null, { isList = false } = {}): DecodedBody {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const named = getBOMEncoding(bytes) ?? encodingNamedIn(contentType ?? '') ?? declaredEncoding(bytes, contentType);
  const encoding = named ?? detect(bytes, isList);
  const isValidUtf8 = encoding === 'utf-8' && isUtf8(bytes);
  const text = isValidUtf8 ? decodeValidUtf8(bytes) : legacyHookDecode(bytes, encoding);
  return { text, encoding, isGuess: !named && !isValidUtf8 && !encoding.startsWith('utf-16') };
}

/** Several times as fast as V8's decoder, which takes a byte at a time. */
function decodeValidUtf8(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString('latin1');
  return transcode(getBOMEncoding(bytes) ? bytes.subarray(3) : bytes, 'utf8', 'utf16le').toString('utf16le');
}

/** The Encoding Standard's name for a label such as `latin1` or `CP949`. */
export function encodingOfLabel(label: string): string | null {
  return normalizeEncoding(label) ?? UNLISTED_LABELS.get(label.toLowerCase()) ?? null;
}

function encodingNamedIn(text: string): string | null {
  const label = /\b(?:charset|encoding)\s*=\s*["']?([\w.:-]+)/i.exec(text)?.[1];
  return label ? encodingOfLabel(label) : null;
}

function declaredEncoding(bytes: Buffer, contentType: string | null): string | null {
  if (/^\s*text\/plain/i.test(contentType ?? '')) return null;
  // XML is not searched for a `meta`, since a feed may quote that of some page.
  const xml = /^[^;]*(?<!xhtml\+)xml/i.test(contentType ?? '');
  const inMeta = sniff(bytes, { xml, defaultEncoding: '' }).toLowerCase();
  if (inMeta) return inMeta;
  const start = bytes.toString('latin1', 0, MAX_LATE_META_BYTES);
  const declaration = /^\s*<\?xml[^>]{0,200}>/.exec(start)?.[0];
  const named =
    (declaration && encodingNamedIn(declaration)) || (xml || isAscii(bytes) ? null : lateMetaEncoding(start));
  // A declaration that we could read as ASCII is not in UTF-16, whatever it says.
  return named?.startsWith('utf-16') ? 'utf-8' : named;
}

/** Like browsers, we obey a `meta` that a long comment or script has pushed past the first kilobyte. */
function lateMetaEncoding(start: string): string | null {
  const metas = start.replace(/<!--.*?(?:-->|$)/gs, '').match(/<meta\s[^<>]*>/gi) ?? [];
  const names = metas.filter((meta) => /^<meta\s+charset|http-equiv/i.test(meta)).map(encodingNamedIn);
  return names.find((name) => name !== null) ?? null;
}

function detect(bytes: Buffer, isList: boolean): string {
  // chardet knows UTF-16 only by its byte order mark. Without one, ASCII letters alternate with zero bytes.
  if (bytes[0] && bytes[1] === 0 && bytes[3] === 0) return 'utf-16le';
  if (bytes[1] && bytes[0] === 0 && bytes[2] === 0) return 'utf-16be';
  if (isAscii(bytes)) return bytes.includes('\x1b$B') ? 'iso-2022-jp' : isList ? 'utf-8' : FALLBACK;
  if (isUtf8(bytes)) return 'utf-8';
  const first = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(Math.max(0, first - 200), first + MAX_SAMPLE_BYTES);
  // A teaser cut in the middle of a character must not turn a whole UTF-8 page to windows-1252.
  if (shareOf(/[^\ufffd]/, sample.toString().match(/\P{ASCII}/gu)) >= 0.8) return 'utf-8';
  const text = sample.toString('latin1');
  if (isList) return hasKoreanWords(sample) ? 'euc-kr' : FALLBACK;
  return (sample.filter((byte) => byte > 0x7f).length >= MIN_EVIDENCE_BYTES && detectLegacy(text)) || FALLBACK;
}

/** Bytes that are valid CP949 may still be Western: `größe` would read `gr秤e`, and `Ärzte` begin with a rare syllable. */
function hasKoreanWords(sample: Buffer): boolean {
  const letters = legacyHookDecode(sample, 'euc-kr').match(/\P{ASCII}/gu);
  if (shareOf(/\ufffd/, letters) > MAX_BROKEN_SHARE) return false;
  const words = sample.toString('latin1').match(/[A-Za-z\x80-\xff]+/g) ?? [];
  return words.some((word) => /[\x81-\xfe][\xa1-\xfe]/.test(word) && !WESTERN_WORD.test(word));
}

/** `sample` has one character for each byte. */
function detectLegacy(sample: string): string | null | undefined {
  if (shareOf(HANGUL, sample.match(/[\x80-\xff]./gs)) >= 0.9) return 'euc-kr';
  return analyse(Buffer.from(sample.replace(/<[^<>]*>/g, ' '), 'latin1'))
    .filter(({ name, confidence }) => confidence >= MIN_CONFIDENCE_PERCENT && !name.startsWith('UTF'))
    .map(({ name }) => normalizeEncoding(name))
    .find((name) => name && name !== 'replacement');
}

function shareOf(pattern: RegExp, characters: string[] | null): number {
  return characters ? characters.filter((character) => pattern.test(character)).length / characters.length : 0;
}

// The name that a response gives its file. RFC 6266 asks for `filename*`, and servers send whatever once worked in
// Internet Explorer: raw UTF-8, raw EUC-KR, or either of them percent-encoded.
import { isUtf8 } from 'node:buffer';
import type { HeaderList } from '../../shared/urls.ts';
import { decodeBody } from './decode.ts';
import { toField } from './text.ts';

const MAX_HEADER_CHARS = 4096;
const MAX_NAME_CHARS = 255;
const EXTENDED = /(?:^|[;\s])filename\*\s*=\s*"?(?:([\w-]*)'[\w-]*')?([^;"]+)/i;
/** An unquoted name may have spaces, and a quoted one may lack its closing quote. */
const PLAIN = /(?:^|[;\s])filename\s*=\s*(?:"((?:\\"(?!\s*(?:;|$))|[^"])*)|([^;]*))/i;
/** RFC 2047, as mail has it: `=?UTF-8?B?6rCA?=`. */
const ENCODED_WORD = /=\?([\w-]+)\?([BQ])\?([^?]*)\?=\s*/gi;
const ESCAPE = /%([\da-f]{2})/gi;

/** Here a string of bytes has one character for each byte, as Node gives a header. */
const unescapeBytes = (text: string, escape = ESCAPE): string =>
  text.replace(escape, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

/** Bytes that are valid UTF-8 are that, whatever the label says. */
function decode(written: string, label = ''): string {
  const bytes = Buffer.from(written, 'latin1');
  if (bytes.toString('latin1') !== written) return written;
  if (isUtf8(bytes)) return bytes.toString();
  return decodeBody(bytes, `text/plain; charset=${/^utf/i.test(label) ? '' : label}`, { isList: true }).text;
}

function decodeWord(_: string, label: string, kind: string, data: string): string {
  const isBase64 = kind.toUpperCase() === 'B';
  return decode(
    isBase64
      ? Buffer.from(data, 'base64').toString('latin1')
      : unescapeBytes(data.replaceAll('_', ' '), /=([\da-f]{2})/gi),
    label,
  );
}

function decodePlain(value: string): string {
  if (value.search(ENCODED_WORD) >= 0) return value.replace(ENCODED_WORD, decodeWord);
  // Java's URLEncoder writes a space as a plus. A name that has a space, escaped or not, was not made by it.
  const hasPlusForSpace = /%[89a-f][\da-f]/i.test(value) && !/ |%20/.test(value);
  return decode(unescapeBytes(hasPlusForSpace ? value.replaceAll('+', ' ') : value));
}

const lastSegment = (path: string): string => toField(path.split(/[/\\]/).at(-1) ?? '', MAX_NAME_CHARS).normalize();

const dispositionOf = (headers: HeaderList): string =>
  headers.findLast(([name]) => name.toLowerCase() === 'content-disposition')?.[1].slice(0, MAX_HEADER_CHARS) ?? '';

/** The server asks for it to be saved rather than shown. */
export const isDownload = (headers: HeaderList): boolean => /^\s*attach/i.test(dispositionOf(headers));

/** From Content-Disposition, without any folder. Empty if it has none. */
export function givenFileName(headers: HeaderList): string {
  const header = dispositionOf(headers);
  if (header === '') return '';
  const [, label, extended] = EXTENDED.exec(header) ?? [];
  if (extended) return lastSegment(decode(unescapeBytes(extended), label));
  const [, quoted, bare = ''] = PLAIN.exec(header) ?? [];
  return lastSegment(decodePlain(quoted?.replaceAll('\\"', '"') ?? bare.trim().replace(/^'(.*)'$/, '$1')));
}

/** The name that the server gives, or else the end of the address. Empty for a folder's address. */
export function fileNameOf(url: string, headers: HeaderList): string {
  const path = /^[^/]*\/\/[^/]*([^?#;]*)/.exec(url)?.[1] ?? '';
  return givenFileName(headers) || lastSegment(decode(unescapeBytes(path.slice(path.lastIndexOf('/') + 1))));
}

// Node's HTTP parser refuses response heads that every browser reads. They are rewritten here before it sees them.

/** Chromium's limit. */
export const MAX_HEAD_BYTES = 256 * 1024;

/** The last line of a mended head whose body comes in chunks. */
export const CHUNKED = 'Transfer-Encoding: chunked';

/** Like Chromium, we skip up to four stray bytes, such as a byte order mark, and take a missing status for 200. */
const STATUS_LINE = /^[^]{0,4}?HTTP(?:\/(\d)(?:\.(\d))?)?\S*[ \t]*(\d*)/i;
const HEADER_LINE = /^([!#$%&'*+.^`|~\w-]+)[ \t]*:([^]*)/;
// eslint-disable-next-line no-control-regex
const CONTROL_CHARACTERS = /[\x00-\x08\x0a-\x1f\x7f]/g;

const STRICT_FIELDS = '(?:(?!content-length:|transfer-encoding:)[\\w-]+:[ -~]*\\r\\n)*';
const STRICT_HEAD = new RegExp(
  `^HTTP/1\\.1 [2-5]\\d\\d [ -~]*\\r\\n${STRICT_FIELDS}content-length: (?:0|[1-9]\\d{0,14})\\r\\n${STRICT_FIELDS}\\r\\n$`,
  'i',
);

/** A final head with one length, which needs no mending. */
export const isStrictHead = (head: string): boolean => head.startsWith('HTTP') && STRICT_HEAD.test(head);

export const isHttp = (start: string): boolean => STATUS_LINE.test(start);

/** The one header that says where the body ends. Two different lengths are passed on, for the parser to refuse. */
function framingOf(lengths: string[], codings: string[], isHttp10: boolean): string[] {
  const valuesOf = (lines: string[]): string[] => lines.flatMap((line) => line.split(',')).map((value) => value.trim());
  if (!isHttp10 && valuesOf(codings).some((coding) => coding.toLowerCase() === 'chunked')) return [CHUNKED];
  const numbers = valuesOf(lengths).filter((length) => /^\d{1,15}$/.test(length));
  return [...new Set(numbers.map(Number))].map((length) => `Content-Length: ${length}`);
}

/** The head as Chromium understands it, in strict syntax. One that is not HTTP at all is returned as it is. */
export function mendHead(head: string): string {
  const text = head.replace(/^[\r\n]+/, '');
  const [start, major = '1', minor = '0', status] = STATUS_LINE.exec(text) ?? [];
  if (start === undefined) return head;
  const isHttp10 = Number(`${major}.${minor}`) < 1.1;
  const [reason = '', ...lines] = text.slice(start.length).split(/[\r\n]+/);
  const fields: [name: string, value: string][] = [];
  let previous: [string, string] | undefined;
  for (const line of lines) {
    const [, name, value = ''] = HEADER_LINE.exec(line) ?? [];
    if (name) fields.push((previous = [name, value]));
    else if (previous && /^[ \t]/.test(line)) previous[1] += ` ${line.trimStart()}`;
    else previous = undefined;
  }
  const [lengths, codings]: [string[], string[]] = [[], []];
  const mended = [`HTTP/1.${isHttp10 ? 0 : 1} ${status || 200} ${reason.trim()}`];
  for (const [name, value] of fields) {
    const lowerName = name.toLowerCase();
    if (lowerName === 'content-length') lengths.push(value);
    else if (lowerName === 'transfer-encoding') codings.push(value);
    else mended.push(`${name}:${value}`);
  }
  mended.push(...framingOf(lengths, codings, isHttp10));
  return `${mended.map((line) => line.replace(CONTROL_CHARACTERS, ' ')).join('\r\n')}\r\n\r\n`;
}

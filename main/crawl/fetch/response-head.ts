// Node's HTTP parser refuses response heads that every browser reads. They are rewritten here before it sees them.
import type { Socket } from 'node:net';

/** Chromium's limit. */
export const MAX_HEAD_BYTES = 256 * 1024;

const HEAD_END = /\n\r?\n/;
/** Like Chromium, we skip up to four stray bytes, such as a byte order mark, and take a missing status for 200. */
const STATUS_LINE = /^[^]{0,4}?HTTP(?:\/(\d)(?:\.(\d))?)?\S*[ \t]*(\d*)/i;
/** Blank lines left over from the last response, or an interim head such as "100 Continue". */
const NOT_FINAL = /^(?:\s*$|HTTP\/1\.\d 1(?!01)\d\d )/;
const HEADER_LINE = /^([!#$%&'*+.^`|~\w-]+)[ \t]*:([^]*)/;
// eslint-disable-next-line no-control-regex
const CONTROL_CHARACTERS = /[\x00-\x08\x0a-\x1f\x7f]/g;

/** The one header that says where the body ends. Two different lengths are passed on, for the parser to refuse. */
function framingOf(lengths: string[], codings: string[], isHttp10: boolean): string[] {
  const valuesOf = (lines: string[]): string[] => lines.flatMap((line) => line.split(',')).map((value) => value.trim());
  if (!isHttp10 && valuesOf(codings).some((coding) => coding.toLowerCase() === 'chunked'))
    return ['Transfer-Encoding: chunked'];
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

/** Call it when a request gets its socket. It stands in for the parser's listener until the final head has passed. */
export function mendNextHead(socket: Socket): void {
  const parse = socket.listeners('data').at(-1) as ((chunk: Buffer) => void) | undefined;
  if (!parse) return;
  let held: string[] = [];
  let heldBytes = 0;
  let tail = '';

  const handOver = (text: string): void => {
    socket.on('data', parse).off('data', onData);
    parse.call(socket, Buffer.from(text, 'latin1'));
  };
  function onData(chunk: Buffer): void {
    let text = chunk.toString('latin1');
    heldBytes += chunk.length;
    // Only the new bytes are searched, so that a head that drips in takes linear time.
    for (let end; (end = HEAD_END.exec(tail + text));) {
      const bodyStart = end.index + end[0].length - tail.length;
      const head = mendHead(held.join('') + text.slice(0, bodyStart));
      [held, tail, text] = [[], '', text.slice(bodyStart)];
      if (!NOT_FINAL.test(head)) return handOver(head + text);
    }
    held.push(text);
    tail = (tail + text).slice(-2);
    // The parser names the fault: a head that is too large, or a server that speaks another protocol.
    const start = held.length === 1 ? text.replace(/^[\r\n]+/, '') : '';
    if (heldBytes > MAX_HEAD_BYTES || (start.length > 8 && !STATUS_LINE.test(start))) handOver(held.join(''));
  }
  socket.on('data', onData).off('data', parse);
}

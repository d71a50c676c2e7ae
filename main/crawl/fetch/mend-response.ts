import type { ClientRequest, IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { chunkLineMender } from './chunk-lines.ts';
import { CHUNKED, isHttp, isStrictHead, MAX_HEAD_BYTES, mendHead } from './response-head.ts';

const HEAD_END = /\n\r?\n/;
/** Blank lines left over from the last response, or an interim head such as "100 Continue". */
const NOT_FINAL = /^(?:\s*$|HTTP\/1\.\d 1(?!01)\d\d )/;
/** A redirect, an error, or a success that says it has no body. */
const NEEDS_NO_BODY = /^HTTP\/1\.\d (?:[3-5]\d\d|204) |\nContent-Length: 0\r/;

function beginsWithStrictHead(chunk: Buffer): boolean {
  const end = chunk.indexOf('\r\n\r\n');
  return end > 0 && isStrictHead(chunk.toString('latin1', 0, end + 4));
}

/**
 * Call it when a request gets its socket. It stands in for the parser's listener until the final head has passed, and
 * for the whole of a chunked body.
 */
export function mendResponse(request: ClientRequest, socket: Socket): void {
  const parse = socket.listeners('data').at(-1) as (chunk: Buffer) => void;
  let held: string[] = [];
  let heldBytes = 0;
  let tail = '';

  function handOver(head: string, body = ''): void {
    const [headBytes, bodyBytes] = [Buffer.from(head, 'latin1'), Buffer.from(body, 'latin1')];
    socket.off('end', onEnd);
    if (!head.endsWith(`\n${CHUNKED}\r\n\r\n`)) {
      socket.on('data', parse).off('data', onData);
      return parse.call(socket, Buffer.concat([headBytes, bodyBytes]));
    }
    const mendLines = chunkLineMender();
    let incoming: IncomingMessage | undefined;
    const pass = (bytes: Buffer): void => {
      if (!socket.destroyed) parse.call(socket, bytes);
      if (incoming?.complete) socket.off('data', onBody);
    };
    const onBody = (bytes: Buffer): void => pass(mendLines(bytes));
    request.once('response', (response) => (incoming = response));
    socket.on('data', onBody).off('data', onData);
    pass(Buffer.concat([headBytes, mendLines(bodyBytes)]));
  }

  function onData(chunk: Buffer): void {
    if (heldBytes === 0 && beginsWithStrictHead(chunk)) {
      socket.on('data', parse).off('data', onData).off('end', onEnd);
      return parse.call(socket, chunk);
    }
    let text = chunk.toString('latin1');
    heldBytes += chunk.length;
    // Only the new bytes are searched, so that a head that drips in takes linear time.
    for (let end; (end = HEAD_END.exec(tail + text));) {
      const bodyStart = end.index + end[0].length - tail.length;
      const head = mendHead(held.join('') + text.slice(0, bodyStart));
      [held, tail, text] = [[], '', text.slice(bodyStart)];
      if (!NOT_FINAL.test(head)) return handOver(head, text);
    }
    held.push(text);
    tail = (tail + text).slice(-2);
    // The parser names the fault: a head that is too large, or a server that speaks another protocol.
    const start = held.length === 1 ? text.replace(/^[\r\n]+/, '') : '';
    if (heldBytes > MAX_HEAD_BYTES || (start.length > 8 && !isHttp(start))) handOver(held.join(''));
  }

  /**
   * Chromium takes the connection's end for the head's, except over TLS. A page that is cut off there must not pass for
   * an empty one, nor a robots.txt for one without rules.
   */
  function onEnd(): void {
    const head = mendHead(held.join(''));
    if (!(socket instanceof TLSSocket) && head.endsWith('\r\n\r\n') && NEEDS_NO_BODY.test(head)) handOver(head);
  }

  socket.on('data', onData).off('data', parse).prependListener('end', onEnd);
}

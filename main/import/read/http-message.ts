// The HTTP heads in WARC records, as fit to be stored: with no credential and no cookie.
import type { HeaderList } from '../../../shared/urls.ts';
import { isHttp } from '../../crawl/fetch/response-head.ts';
import { toAddress } from '../../url/canonical.ts';
import { headLength } from './warc-records.ts';

/** Any other header of a request may hold a key, as `X-Api-Key` does. */
const OPEN_REQUEST_HEADER =
  /^(?:host|user-agent|from|origin|referer|accept(?:-\w+)?|content-(?:type|length)|if-[\w-]+|range|connection|sec-fetch-\w+)$/;
const SECRET_RESPONSE_HEADER = /cookie|authorization|authentication-info|token|api-?key|secret|session|jwt/;

export interface HttpHead {
  firstLine: string;
  /** Names in lower case. Values are Latin-1, as Node reads them from a server. */
  headers: HeaderList;
  /** Where the body begins in the block. */
  length: number;
}

function parseHead(block: Buffer): HttpHead {
  // A revisit's block may end without the empty line.
  const length = headLength(block) < 0 ? block.length : headLength(block);
  const text = block.toString('latin1', 0, length).replace(/\r?\n[ \t]+/g, ' ');
  const [firstLine = '', ...lines] = text.split(/\r?\n/);
  const headers = lines.flatMap((line): HeaderList => {
    const [, name, value = ''] = /^([!#$%&'*+.^`|~\w-]+)[ \t]*:[ \t]*([^]*)/.exec(line) ?? [];
    return name ? [[name.toLowerCase(), value.replace(/[^\t -~\x80-\xff]/g, ' ').replace(/(?<! ) +$/, '')]] : [];
  });
  return { firstLine, headers, length };
}

/** Undefined if the block is no HTTP response. Interim answers such as `100 Continue` are passed over. */
export function parseResponse(block: Buffer): (HttpHead & { status: number }) | undefined {
  for (let start = 0; isHttp(block.toString('latin1', start, start + 32));) {
    const { firstLine, headers, length } = parseHead(block.subarray(start));
    const status = Number(/^\S+\s+(\d{3})\b/.exec(firstLine)?.[1] ?? 200);
    start += length;
    if (status < 200) continue;
    const open = headers.map(([name, value]): HeaderList[number] => [
      name,
      SECRET_RESPONSE_HEADER.test(name) ? '' : value,
    ]);
    return { firstLine, status, length: start, headers: open };
  }
  return undefined;
}

export function parseRequest(block: Buffer): HttpHead & { method: string } {
  const { firstLine, headers, length } = parseHead(block);
  const open = headers.map(([name, value]): HeaderList[number] => {
    if (name === 'referer') return [name, toAddress(value)?.href ?? ''];
    return [name, OPEN_REQUEST_HEADER.test(name) ? value : ''];
  });
  return { firstLine, method: /^[A-Z]+/.exec(firstLine)?.[0] ?? 'GET', length, headers: open };
}

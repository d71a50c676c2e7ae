import { STATUS_CODES } from 'node:http';
import type { HeaderList } from '../../shared/urls.ts';
import { FRAMING_HEADERS, ORIGINAL_PREFIX } from '../model/warc-fields.ts';
import { originOf, withoutFragment } from '../url/canonical.ts';
import { postOf } from '../url/post.ts';
import { headerValue, withoutBodyHeaders } from '../util/headers.ts';
import type { StoredFetch } from './storage.ts';

type Head = Pick<StoredFetch, 'status' | 'responseHeaders'>;

/** Node reads a header's bytes as Latin-1, so this gives them back. */
function head(firstLine: string, headers: HeaderList): Buffer {
  const lines = headers.map(([name, value]) => `${name}: ${value}`.replace(/[\r\n]+/g, ' '));
  return Buffer.from(`${[firstLine, ...lines].join('\r\n')}\r\n\r\n`, 'latin1');
}

/** Credentials and cookies were blanked when they were stored, and are left out here. */
export function requestMessage({ url, requestHeaders }: StoredFetch): Buffer {
  const kept = requestHeaders.filter(([, value]) => value !== '');
  const post = postOf(url);
  const path = withoutFragment(post?.url ?? url).slice(originOf(url).length);
  if (!post) return head(`GET ${path} HTTP/1.1`, kept);
  const body = Buffer.from(post.body);
  const headers: HeaderList = [
    ...kept.filter(([name]) => !/^content-(?:type|length)$/i.test(name)),
    ['content-type', post.type],
    ['content-length', String(body.length)],
  ];
  return Buffer.concat([head(`POST ${path} HTTP/1.1`, headers), body]);
}

/** The headers as received, corrected for a decoded body of `bytes`. The original values move to `x-archive-orig-*`. */
export function responseHead({ status, responseHeaders }: Head, bytes: number): Buffer {
  const statusLine = `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? 'Unknown'}`;
  const kept = responseHeaders.filter(([name]) => name !== 'set-cookie');
  const headers = kept
    .filter(([name, value]) => name !== 'content-length' || value !== String(bytes))
    .map(([name, value]): HeaderList[number] => [
      FRAMING_HEADERS.includes(name) ? ORIGINAL_PREFIX + name : name,
      value,
    ]);
  return head(statusLine, [...headers, ['content-length', String(bytes)]]);
}

/**
 * The head that a cache has after a 304 (RFC 9111 3.2). Replay tools serve a revisit's own head, so with the 304's they
 * would show a blank page.
 */
export function refreshedHead(stored: Head, notModified: Head): Head {
  const updates = withoutBodyHeaders(notModified.responseHeaders);
  const kept = stored.responseHeaders.filter(([name]) => headerValue(updates, name) === undefined);
  return { status: stored.status, responseHeaders: [...kept, ...updates] };
}

/** Whether the server sent more of a body than was kept. */
export function lacksBytes({ status, responseHeaders, body, bytes }: StoredFetch): boolean {
  const declared = Number(headerValue(responseHeaders, 'content-length'));
  if (body !== null) return headerValue(responseHeaders, 'content-encoding') === undefined && declared > bytes;
  return bytes > 0 || declared > 0 || (status < 300 && status !== 204 && declared !== 0);
}

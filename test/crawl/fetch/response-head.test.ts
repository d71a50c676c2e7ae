import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isStrictHead, mendHead } from '../../../main/crawl/fetch/response-head.ts';

const plainField = fc.constantFrom('Server: nginx', 'ETag:"1"', 'X-Empty:', 'Set-Cookie: a=b; Path=/');
const oddField = fc.constantFrom(
  ...['Content-Length: 5', 'content-length: 7', 'Content-Length: 05', 'Content-Length: 5, 5', 'Content-Length: x'],
  ...['TRANSFER-ENCODING: chunked', 'Name : value', ' folded', 'no colon', 'A: b\0c', 'A: b\nB: c'],
);
const oddStatus = fc.constantFrom('HTTP/1.1 200', 'http/1.1 200 OK', 'HTTP/2 200 OK', 'xHTTP/1.1 200 OK');
const heads = fc
  .tuple(
    fc.oneof(fc.constantFrom('HTTP/1.1 200 OK', 'HTTP/1.1 404 Not Found'), oddStatus),
    fc.array(fc.oneof(plainField, oddField), { maxLength: 2 }),
    fc.array(fc.oneof(plainField, oddField), { maxLength: 2 }),
  )
  .map(([status, before, after]) => [status, ...before, 'Content-Length: 5', ...after, '', ''].join('\r\n'));

test('a head that skips the mending would have come out of it with the same lines', () => {
  const strict = fc.sample(heads, { numRuns: 3000, seed: 1 }).filter(isStrictHead);

  expect(strict.length).toBeGreaterThan(100);
  for (const head of strict) expect(head.split('\r\n').sort()).toEqual(mendHead(head).split('\r\n').sort());
});

test('an interim head is not taken for the final one', () => {
  expect(isStrictHead('HTTP/1.1 100 Continue\r\nContent-Length: 0\r\n\r\n')).toBe(false);
});

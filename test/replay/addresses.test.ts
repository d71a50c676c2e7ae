import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFrom } from '../../main/replay/body-range.ts';
import { compress } from '../../main/util/compression.ts';
import { prefixOf, replayHref, savedAddress } from '../../shared/replay-paths.ts';

const [HOME, OTHER, SERVER] = ['https://home.test', 'http://other.test:81', 'http://127.0.0.1:1'];

test('a rewritten address stays on the server, and stands for what the original did', () => {
  const starts = [
    '',
    '/',
    '//other.test:81',
    '\\\\x.test',
    'HTTPS://home.test',
    'https://u:p@x.test:443',
    'http:x.test',
    'https:/x',
    'ht\ntp://x.test',
  ];
  const rests = ['', '/', '/a/b.css', '?q=//x', '/한글?a=b#c', '/a//b'];
  const parts = [fc.constantFrom(...starts), fc.constantFrom(...rests), fc.constantFrom(HOME, OTHER)] as const;
  fc.assert(
    fc.property(...parts, (start, rest, from) => {
      const meant = URL.parse(start + rest, `${from}/folder/page`);
      fc.pre(meant !== null);
      meant.username = meant.password = '';
      const base = `${SERVER}${from === HOME ? '' : prefixOf(from)}/folder/page`;
      const { href, origin } = new URL(replayHref(start + rest, from, HOME) ?? start + rest, base);
      expect([origin, savedAddress(href.slice(SERVER.length), HOME)]).toEqual([SERVER, meant.href]);
    }),
    { numRuns: 500 },
  );
});

test.each([
  { cut: 'evenly', partBytes: 2 ** 20, maxReads: 2 },
  { cut: 'as release 0.1.0 did', partBytes: 2 ** 20 + 1234, maxReads: 9 },
])('a byte is found in a file that was cut $cut', async ({ partBytes, maxReads }) => {
  const bytes = 7 * partBytes + 99;
  let reads = 0;
  const views = {
    async bodyPart(_checksum: string, position: number) {
      reads++;
      return position > 7 ? null : compress(Buffer.alloc(position === 7 ? 99 : partBytes, position));
    },
  };

  expect(await readFrom(views, 'body', bytes, 7 * partBytes - 2)).toEqual(Buffer.from([6, 6]));
  expect(reads).toBeLessThanOrEqual(maxReads);
  reads = 0;
  expect(await readFrom(views, 'body', bytes, 5 * partBytes - 1)).toEqual(Buffer.from([4]));
  expect(reads).toBe(1);
  expect(await readFrom(views, 'body', bytes, bytes)).toHaveLength(0);
});

import { expect, test } from 'vitest';
import { decideIndexing, exclusionIn } from '../../main/crawl/index-verdict.ts';

const other = { key: 'http://site.test/other', href: 'http://site.test/other?utm_source=x' };
const nearCopy = { reason: 'near-copy', of: other.key } as const;
const soft404 = { reason: 'soft-404' } as const;

test.each([
  [{}, 'indexed', undefined],
  [{ noindex: true, exactCopyOf: other, exempt: true }, 'fetched', 'noindex'],
  [{ exclusion: soft404, exactCopyOf: other }, 'fetched', 'soft-404'],
  [{ exclusion: soft404, exempt: true }, 'indexed', undefined],
  [{ exactCopyOf: other, canonical: other, exempt: true }, 'duplicate', 'exact-copy'],
  [{ canonical: other, exclusion: nearCopy }, 'duplicate', 'canonical-copy'],
  [{ exclusion: nearCopy }, 'duplicate', 'near-copy'],
  [{ exclusion: nearCopy, isCanonicalOfOthers: true }, 'indexed', undefined],
])('a page with %j is %s', (facts, state, reason) => {
  const { verdict, copyOf } = decideIndexing(facts);

  expect([verdict.state, verdict.reason, copyOf]).toEqual([
    state,
    reason,
    state === 'duplicate' ? other.key : undefined,
  ]);
});

test.each([nearCopy, soft404, null])('the exclusion %j can be read back from its verdict', (exclusion) => {
  expect(exclusionIn(decideIndexing({ exclusion }).verdict)).toEqual(exclusion);
});

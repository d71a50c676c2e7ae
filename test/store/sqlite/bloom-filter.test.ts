import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BloomFilter } from '../../../main/store/sqlite/crawl/bloom-filter.ts';

test('it never says no to a key that it was given, however full', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'binary' }), { size: 'large' }), (keys) => {
      const filter = new BloomFilter(8);
      for (const key of keys) filter.add(key);
      return keys.every((key) => filter.mayHave(key));
    }),
  );
});

test('at capacity it says maybe to under 1% of other URLs', () => {
  const filter = new BloomFilter(40_000);
  for (let i = 0; i < 40_000; i++) filter.add(`http://example.org/item?id=${i}`);

  const maybes = Array.from({ length: 40_000 }, (_, i) => `http://example.org/item?id=${i + 40_000}`).filter((key) =>
    filter.mayHave(key),
  );

  expect(maybes.length).toBeLessThan(400);
  expect(filter.fill).toBeGreaterThan(0.2);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Place } from '../../../renderer/state/navigation.ts';
import { readPlace, writePlace } from '../../../renderer/state/place.ts';
import { screenNames } from '../../../shared/bridge.ts';

const CRAWLS = ['/crawls/항구 #1', 'postgres://a@db/b?crawl=c&x'];
const text = fc.string({ unit: 'grapheme', minLength: 1 });
const crawl = fc.constantFrom(...CRAWLS);
const places: fc.Arbitrary<Place> = fc.record({
  crawl,
  screen: fc.constantFrom(...screenNames),
  params: fc.record(
    { host: text, pattern: text, trap: text, state: fc.constant('held' as const) },
    { requiredKeys: [] },
  ),
  query: fc.string({ unit: 'grapheme' }),
  searchOptions: fc.record({ allCrawls: fc.boolean(), host: fc.string(), language: fc.string() }),
  inspected: fc.array(fc.record({ crawl, url: text }), { maxLength: 1 }),
});

test('any place comes back from the address', () => {
  fc.assert(
    fc.property(places, (place) => {
      expect(readPlace(new URL(writePlace(place), 'http://127.0.0.1/').hash, CRAWLS)).toEqual(place);
    }),
    { seed: 1 },
  );
});

test('a deleted crawl gives the list of crawls, and a strange fragment gives nothing', () => {
  expect(readPlace('#/log?crawl=gone&inspect=x', CRAWLS)).toMatchObject({
    crawl: null,
    screen: 'library',
    inspected: [],
  });
  for (const fragment of ['', '#top', '#/constructor?crawl=%']) expect(readPlace(fragment, CRAWLS)).toBeNull();
});

import { describe, expect, test } from 'vitest';
import { siteNamed } from '../../../bench/traps/all-sites.ts';
import { crawlSite } from '../../../bench/traps/crawl.ts';
import { crawlDokuWiki, MAX_OTHER_REQUESTS } from '../../../bench/traps/dokuwiki.ts';
import { badRulesOf, missesOf } from '../../../bench/traps/misses.ts';
import type { Style } from '../../../bench/traps/plain/kit.ts';
import { plainSite } from '../../../bench/traps/plain/sites.ts';
import { simulateSite } from '../../../bench/traps/simulate.ts';
import { patternOf } from '../../../main/crawl/traps/features/patterns.ts';
import { lacks } from '../../support/needs.ts';

// In a real crawl, which detector holds a trap first depends on the order of the answers. So the crawl shows that
// the trap is stopped, and the simulator, which repeats exactly, shows how it is explained.
test.for([
  ['folderCycle', 2, 'folder-cycle'],
  ['rewriteRule', 3, 'catch-all'],
  ['growingQuery', 1, 'growing-query'],
  ['sessionToken', 1, 'session-token'],
  ['agenda', 4, 'calendar'],
  ['calendar', 1, 'calendar'],
  ['facets', 1, 'facets'],
  ['nearCopies', 1, 'near-copies'],
  ['shop', 1, 'facets'],
  ['endlessPager', 1, 'endless-pager'],
  ['wikiHistory', 1, 'views'],
  ['tarpit', 1, 'generated-space'],
  ['tarpit', 2, 'generated-space'],
  ['endlessHosts', 1, 'endless-hosts'],
] as const)('%s is stopped within its budget, and explained', async ([name, seed, kind]) => {
  const [crawled, site] = [siteNamed(name, seed), siteNamed(name, seed)];

  const real = await crawlSite(crawled);
  // The simulator has only one host.
  const { traps } = kind === 'endless-hosts' ? real : await simulateSite(site);

  expect(missesOf(crawled, real.counts.queued)).toEqual([]);
  expect(real.traps.map(({ standing }) => standing)).toContain('held');
  expect(badRulesOf(site, traps)).toEqual([]);
  const [detection, ...further] = traps.filter((trap) => trap.kind === kind && trap.standing === 'held');
  expect(further).toEqual([]);
  expect(detection).toMatchObject({ pattern: expect.stringContaining('{'), entry: expect.stringMatching(/^http/) });
  expect(detection!.samples.length).toBeGreaterThan(0);
  expect(Object.values(detection!.evidence)).toContainEqual(expect.any(Number));
});

// What a board costs varies twofold with the order of the answers, so costs.test.ts counts that in the simulator.
test("a board's aliases are held, and all its posts and lists are fetched", async () => {
  const site = siteNamed('boardAliases', 1);

  const { counts, traps } = await crawlSite(site);

  expect(counts.queued).toBe(0);
  expect(site.tallies.map(({ reached }) => reached.size)).toEqual(site.tallies.map(({ real }) => real));
  expect(traps.map(({ standing }) => standing)).toContain('held');
});

test.for([
  'dateArchive',
  'honestRepeats',
  'nearAddresses',
  'translations',
  'sparsePager',
  'mirror',
  'forum',
  'gallery',
  'club',
])('%s is crawled whole', async (name) => {
  const site = siteNamed(name, 1);

  const { counts } = await crawlSite(site);

  expect(missesOf(site, counts.queued)).toEqual([]);
});

test.for<[string, Style, string | undefined]>([
  ['queryToken', 'salad', 'session-token'],
  ['pathToken', 'korean', 'session-token'],
  ['countedToken', 'marked', 'session-token'],
  ['matrixToken', 'numbered', 'session-token'],
  ['days', 'numbered', 'calendar'],
  ['threeViews', 'tiny', 'calendar'],
  ['weekOffsets', 'heavy', 'endless-pager'],
  ['clocks', 'tiny', 'near-copies'],
  ['pagedFilters', 'tiny', 'facets'],
  ['mazeBesideBook', 'tiny', 'generated-space'],
  ['hashMaze', 'heavy', 'generated-space'],
  ['catalogue', 'marked', undefined],
  ['shortReplies', 'korean', undefined],
  ['halfTranslated', 'tiny', undefined],
  ['authoredBoard', 'korean', undefined],
  ['translatedListings', 'tiny', undefined],
  ['sharedGateway', 'tiny', 'generated-space'],
])('the plain %s (%s) loses no page, and is detected as %s', async ([name, style, kind]) => {
  const [crawled, site] = [plainSite(name, [name], style, 1), plainSite(name, [name], style, 1)];

  const { counts } = await crawlSite(crawled);
  const { traps } = await simulateSite(site);

  expect([...missesOf(crawled, counts.queued), ...badRulesOf(site, traps)]).toEqual([]);
  expect(traps.filter(({ standing }) => standing === 'held').map((trap) => trap.kind)).toEqual(kind ? [kind] : []);
});

test.for([
  ['tokenedPager', 'stories'],
  ['letteredFolders', 'numberedFolders'],
])('%s and %s lose no page on one host', async (kinds) => {
  const site = plainSite('pair', kinds, 'salad', 1);

  const { counts } = await crawlSite(site);

  expect(missesOf(site, counts.queued)).toEqual([]);
});

test('posts that come again under an idle parameter are not taken for error pages', async () => {
  const site = plainSite('carried', ['carriedPager'], 'tiny', 1);

  const { counts } = await crawlSite(site);

  expect(missesOf(site, counts.queued)).toEqual([]);
  // The home page, five pages of the list, and the posts.
  expect(counts.indexed).toBeGreaterThanOrEqual(1 + 5 + 50);
});

test('files in dated folders are novel though their headers tell nothing of them', async () => {
  const site = siteNamed('mirror', 3);

  const { counts } = await crawlSite(site);

  expect(missesOf(site, counts.queued)).toEqual([]);
});

test('pagers behind one script have a pattern each, so that one with an end says nothing of another', () => {
  const patternsOf = (...queries: string[]) =>
    new Set(queries.map((query) => patternOf(`http://site.test/index.php?${query}`)));

  expect(patternsOf('route=/news&start=4', 'route=/news&start=8', 'route=/blog&start=4').size).toBe(2);
  expect(patternsOf('route=/news/first', 'route=/news/second').size).toBe(1);
});

test('the rule for a session token names the parameter, and warns that real pages carry it', async () => {
  const { traps } = await crawlSite(plainSite('token', ['queryToken'], 'tiny', 1));

  expect(traps).toMatchObject([{ suggestedRule: 'param:zk', takesRealPages: true }]);
});

describe.skipIf(lacks('dokuwiki', 'php-cli'))('a real DokuWiki', { timeout: 300_000 }, () => {
  test('gives every current page, and few of their revisions and forms', async () => {
    const { reached, others, counts, traps } = await crawlDokuWiki();

    expect({ reached, queued: counts.queued }).toEqual({ reached: 30, queued: 0 });
    expect(others).toBeLessThanOrEqual(MAX_OTHER_REQUESTS);
    expect(traps.map(({ kind }) => kind)).toContain('views');
  });
});

import { expect, test } from 'vitest';
import { badRulesOf, missesOf } from '../../../bench/traps/misses.ts';
import { simulateSite } from '../../../bench/traps/simulate.ts';
import { siteNamed } from './site-named.ts';

// Shapes that are hard to tell. They repeat exactly, since no sockets decide the order of the answers.
test.for<[string, number]>([
  ['sessions', 14],
  ['sessions', 24],
  ['sessions', 32],
  ['sessions', 35],
  ['sessions', 38],
  ['catalogue', 22],
  ['agenda', 28],
  ['agenda', 34],
  ['folderCycle', 5],
  ['folderCycle', 7],
  ['generatedSpace', 12],
  ['generatedSpace', 60],
  ['fortunes', 14],
  ['sameListings', 7],
  ['facets', 5],
  ['facets', 7],
  ['mirror', 3],
  ['mirror', 4],
  ['mirror', 6],
  ['oneScript', 2],
  // Here the hash of a post meets another entry of the host's ledger.
  ['oneScript', 13],
  ['blogArchive', 7],
  ['portal', 8],
])('%s of seed %i ends within its budget, with every real page', { timeout: 120_000 }, async ([name, seed]) => {
  const site = siteNamed(name, seed);

  const { counts, traps } = await simulateSite(site);

  expect([...missesOf(site, counts.queued), ...badRulesOf(site, traps)]).toEqual([]);
});

test('the rule for a pager bounds the number that it steps through, not the size of its pages', async () => {
  const { traps } = await simulateSite(siteNamed('newsroom', 7));

  expect(traps.length).toBeGreaterThan(0);
  for (const { suggestedRule } of traps) expect(suggestedRule).toMatch(/limit=\{n\}&offset=\{n>\d+\}/);
});

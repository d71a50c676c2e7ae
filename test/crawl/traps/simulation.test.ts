// Simulated crawls repeat exactly, since no sockets decide the order of the answers.
// After an intended change in the detectors, record their decisions anew: npx tsx bench/traps/record.ts
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { siteNamed } from '../../../bench/traps/all-sites.ts';
import { badFiguresOf, badRulesOf, missesOf } from '../../../bench/traps/misses.ts';
import { recordedSites, RECORDING, summaryOf, titleOf } from '../../../bench/traps/recording.ts';
import { simulateSite } from '../../../bench/traps/simulate.ts';

const recorded = readFileSync(RECORDING, 'utf8').split(/\r?\n/);

test.for(recordedSites([1]).map(({ seed, site }) => [titleOf(seed, site), site] as const))(
  'seed %s meets its targets, by the recorded decisions',
  { timeout: 120_000 },
  async ([title, site]) => {
    const { counts, traps, requests, decisions } = await simulateSite(site);

    expect([...missesOf(site, counts.queued), ...badRulesOf(site, traps)]).toEqual([]);
    expect(badFiguresOf(traps, requests)).toEqual([]);
    expect(summaryOf(title, decisions)).toBe(recorded.find((line) => line.startsWith(`${title}:`)));
  },
);

test('the rule for a pager bounds the number that it steps through, not the size of its pages', async () => {
  const { traps } = await simulateSite(siteNamed('newsroom', 7));

  expect(traps.length).toBeGreaterThan(0);
  for (const { suggestedRule } of traps) expect(suggestedRule).toMatch(/limit=\{n\}&offset=\{n>\d+\}/);
});

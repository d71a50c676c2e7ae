import { expect, test } from 'vitest';
import { shownStanding } from '../../../shared/trap-standing.ts';
import { startCrawl } from '../../support/crawl.ts';
import { page, serveSite } from '../../support/site.ts';

test('a held trap says that it is being sampled while a sample is fetched, and is held afterwards', async () => {
  const standings = new Set<string>();
  const site = await serveSite(async ({ pathname }) => {
    const { run, events } = await started;
    if (events.some(({ type }) => type === 'trap')) {
      // A pause writes everything to the store.
      await run.pause();
      for (const trap of await run.listTraps()) standings.add(shownStanding(trap));
      await run.resume();
    }
    const n = Number(/\d+/.exec(pathname)?.[0] ?? 0);
    const answer = page('Rooms', 'Nothing is listed here.', `/rooms/${2 * n + 1}`, `/rooms/${2 * n + 2}`);
    return pathname === '/robots.txt' ? undefined : answer;
  });
  const started = startCrawl(site.url(), { perHost: 1, traps: { barrenRun: 8, barrenSteps: 6, probes: false } });
  const { run, ended } = await started;

  const { counts } = await ended();

  expect(standings).toContain('sampling');
  const traps = await run.listTraps();
  expect(traps.map(shownStanding)).toEqual(['held']);
  expect(traps).toMatchObject([{ held: counts.held, queuedSamples: 0 }]);
});

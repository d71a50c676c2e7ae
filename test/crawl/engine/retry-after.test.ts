import { expect, test } from 'vitest';
import { resumeWhenDue } from '../../../main/service/schedule.ts';
import { describeReason } from '../../../shared/codes/reasons.ts';
import { crawl, crawlOf, openService, startCrawl } from '../../support/crawl.ts';
import { linksTo, serveSite, type Answer } from '../../support/site.ts';

const comeBackIn = (seconds: number, status = 429): Answer => ({ status, headers: { 'retry-after': `${seconds}` } });

test('a Retry-After outlasts a restart', async () => {
  const site = await serveSite({ '/': linksTo('/1'), '/1': comeBackIn(600) });
  const waitOf = async ({ run }: ReturnType<typeof crawlOf>) => (await run.listHosts()).rows[0]?.wait;
  const first = await startCrawl(site.url());
  await expect.poll(async () => (await waitOf(first))?.kind, { timeout: 20_000 }).toBe('retry-after');
  await first.close();
  site.log.length = 0;

  const second = crawlOf(openService({ library: first.library }), first.id);
  await second.run.resume();

  await expect.poll(async () => (await waitOf(second))?.kind, { timeout: 20_000 }).toBe('retry-after');
  expect((await waitOf(second))!.until).toBeGreaterThan(Date.now() + 500_000);
  expect(site.log).toEqual([]);
});

test('a crawl that is asked to wait two hours says until when, in local time, and is resumed then', async () => {
  const site = await serveSite({ '/': linksTo('/1'), '/1': comeBackIn(7200) });
  const { status, service, why, ended } = await crawl(site.url());
  const resumesAt = status.resumesAt!;
  expect((resumesAt - Date.now()) / 3_600_000).toBeCloseTo(2, 1);
  const { reason, evidence } = await why(site.url('/1'));
  expect(describeReason(reason!, evidence, 'en')).toContain(
    new Date(resumesAt).toLocaleTimeString('en', { timeStyle: 'short' }),
  );

  const resumed = (from: number, to: number) => resumeWhenDue(service, { from, to }, () => undefined);
  expect(await resumed(Date.now(), resumesAt - 1)).toBe(0);
  // The time came while the app was closed.
  expect(await resumed(resumesAt + 1, resumesAt + 60_000)).toBe(0);
  expect(await resumed(resumesAt - 1, resumesAt + 1)).toBe(1);
  await ended();
});

test.for([{ status: 429 }, comeBackIn(0.01, 503)])(
  'a root that keeps answering $status is not lost',
  async (answer) => {
    const site = await serveSite({ '/': answer, '/1': linksTo() });
    const { status, run, resume } = await crawl(site.url(), { retries: 1 });

    expect(status).toMatchObject({
      ending: 'parked',
      counts: { queued: 1, failed: 0 },
      problem: { code: 'no-root-fetched' },
    });
    expect((await run.listHosts()).rows[0]?.wait).toMatchObject({ kind: 'parked', reason: 'rate-limited' });

    site.routes['/'] = linksTo('/1');
    expect(await resume()).toMatchObject({ ending: 'complete', problem: null, counts: { indexed: 2 } });
  },
);

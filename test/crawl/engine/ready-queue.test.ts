import { expect, test } from 'vitest';
import { MAX_WAITING_FOR_PERMITS } from '../../../main/crawl/engine/ready-queue.ts';
import { crawl, startCrawl } from '../../support/crawl.ts';
import { page, prose, serveSite } from '../../support/site.ts';

const HOSTS = 2 * MAX_WAITING_FOR_PERMITS;

/** More hosts than may wait for a permit at once, with two pages each. */
async function startManyHosts() {
  const site = await serveSite((url, { headers: { host = '' } }) =>
    url.pathname === '/robots.txt' ? undefined : page(prose(host + url.href, 2), prose(host + url.href), '/second'),
  );
  const roots = Array.from({ length: HOSTS }, (_, i) => `http://host${i}.test:${site.port}/`);
  const started = await startCrawl(roots, { concurrency: 4, perAddress: HOSTS, resolve: ['*.test:127.0.0.1'] });
  await expect.poll(() => site.log.length, { timeout: 20_000, interval: 5 }).toBeGreaterThan(0);
  return { site, ...started };
}

test('hosts in the ready queue say what they wait for, and are served in order after a pause', async () => {
  const { site, run, ended } = await startManyHosts();

  await run.pause();
  const { rows } = await run.listHosts({ filter: `host${HOSTS - 1}.` });
  await run.resume();

  expect(rows).toMatchObject([{ wait: { kind: 'paused' } }]);
  expect((await ended()).counts).toMatchObject({ indexed: 2 * HOSTS, queued: 0 });
  expect(site.pageRequests.indexOf('/second')).toBeGreaterThanOrEqual(MAX_WAITING_FOR_PERMITS);
});

test('a stop empties the ready queue, and the next run takes up every host', async () => {
  const { run, ended, resume } = await startManyHosts();

  await run.pause();
  await run.stop();

  expect((await ended()).counts.queued).toBeGreaterThan(0);
  expect((await resume()).counts).toMatchObject({ indexed: 2 * HOSTS, queued: 0 });
});

test("a probe does not wait for its host's next turn", async () => {
  // Five addresses with one text are worth a probe for an error page.
  const alike = ['/otter', '/stoat', '/badger', '/weasel', '/marten'];
  const site = await serveSite(({ pathname }, { headers: { host = '' } }) => {
    if (pathname === '/robots.txt') return undefined;
    if (pathname !== '/') return page('Notice', 'Our shop is closed for the winter.');
    return page(prose(host, 2), prose(host), ...(host.startsWith('first.') ? alike : []));
  });
  const settings = { concurrency: 4, maxPages: alike.length, resolve: ['*.test:127.0.0.1'] };
  const { run, resume } = await crawl(`http://first.test:${site.port}/`, settings);
  const others = Array.from({ length: 2 * HOSTS }, (_, i) => `http://host${i}.test:${site.port}/`);
  await run.changeSetup({ addRoots: others });

  // The first host's turn is now its fifth page alone.
  await resume({ maxPages: null, perAddress: others.length });

  const probe = site.pageRequests.findIndex((path) => path !== '/' && !alike.includes(path));
  expect(probe).toBeGreaterThan(0);
  expect(site.pageRequests.length - probe).toBeGreaterThan(MAX_WAITING_FOR_PERMITS);
});

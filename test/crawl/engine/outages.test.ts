import { describe, expect, test } from 'vitest';
import { MAX_OFFLINE_WAIT_MS, NetworkWatch } from '../../../main/crawl/engine/network-watch.ts';
import { transientFailure } from '../../../main/crawl/fetch/failures.ts';
import type { FetchResult } from '../../../main/crawl/fetch/types.ts';
import { fastClock } from '../../support/clock.ts';
import { crawl, startCrawl } from '../../support/crawl.ts';
import { linksTo, prose, serveSite, type Handler } from '../../support/site.ts';

const PATHS = Array.from({ length: 20 }, (_, n) => `/${prose(`path ${n}`, 1)}`);
const pages: Handler = (url, ...rest) => (url.pathname === '/robots.txt' ? undefined : linksTo(...PATHS)(url, ...rest));

test('while every host is silent the crawl waits and says so, and then it goes on by itself', async () => {
  let allowance = 12;
  const untilCut: Handler = (url, request, response) => {
    if (allowance-- > 0) return pages(url, request, response);
    request.socket.destroy();
    return null;
  };
  const [one, two, late] = await Promise.all(
    ['127.0.0.1', '127.0.0.2', '127.0.0.3'].map((address) => serveSite(untilCut, { address })),
  );
  const clock = fastClock(200);
  const { run, events, ended } = await startCrawl([one!.url(), two!.url()], { perHost: 1 }, { options: { clock } });
  const problems = () => events.flatMap((event) => (event.type === 'problem' ? [event.problem.code] : []));
  await expect.poll(problems, { timeout: 30_000 }).toEqual(['waiting-for-network']);

  await run.changeSetup({ addRoots: [late!.url()] });
  await expect.poll(() => late!.log.length, { timeout: 30_000 }).toBeGreaterThan(8);

  expect(await run.status()).toMatchObject({ phase: 'running', parkedHosts: 0, counts: { failed: 0 } });
  allowance = Infinity;
  expect(await ended()).toMatchObject({ ending: 'complete', counts: { indexed: 63, failed: 0 } });
  expect(problems()).toHaveLength(1);
});

test.each([502, 429, 403])(
  'a site whose pages all answer %i keeps its queue, although robots.txt and the front page are still served',
  async (status) => {
    let allowance = 6;
    const site = await serveSite({
      '/robots.txt': { status: 404 },
      '/': pages,
      '*': (...request) => (allowance-- > 0 ? pages(...request) : { status }),
    });

    const { status: end, resume } = await crawl(site.url(), {}, { options: { clock: fastClock(500) } });

    expect(end).toMatchObject({ ending: 'parked', counts: { indexed: 7, queued: 14, failed: 0 } });
    allowance = Infinity;
    expect((await resume()).counts).toMatchObject({ indexed: 21, failed: 0 });
  },
);

test('a run of broken pages on a site that is well are failures of their own', async () => {
  const broken = Object.fromEntries(PATHS.slice(4, 16).map((path) => [path, { status: 500 }]));
  const site = await serveSite({ ...broken, '*': pages });

  const { status } = await crawl(site.url(), {}, { options: { clock: fastClock(100) } });

  expect(status).toMatchObject({ ending: 'complete', counts: { indexed: 9, failed: 12 } });
});

describe('the network counts as away', () => {
  const answer = { kind: 'response', status: 200 } as FetchResult;
  const refused = transientFailure('connection-refused');
  const noName = transientFailure('dns-failed');
  const noRoute = transientFailure('connection-failed', { detail: 'ENETUNREACH' });

  // prettier-ignore
  test.each<[string, [string, FetchResult][], boolean, boolean]>([
    ['not for one host that refuses', [['a', answer], ['a', refused]], false, false],
    ['not for hosts that never answered', [['a', answer], ['b', noName], ['c', noRoute]], false, false],
    ['not while another host answers', [['a', answer], ['b', answer], ['a', noName], ['b', refused], ['c', answer], ['a', noName]], false, false],
    ['for an hour when two hosts fall silent', [['a', answer], ['b', answer], ['a', refused], ['b', refused]], true, false],
    ['for an hour when a name stops resolving', [['a', answer], ['a', refused], ['a', noName]], true, false],
    ['for as long as the system has no route', [['a', answer], ['a', noRoute]], true, true],
  ])('%s', (_name, requests, atOnce, later) => {
    const clock = fastClock();
    const watch = new NetworkWatch(clock, () => undefined);

    for (const [host, result] of requests) watch.record(host, clock.now(), result);

    expect(watch.isOffline()).toBe(atOnce);
    clock.skip(MAX_OFFLINE_WAIT_MS);
    expect(watch.isOffline()).toBe(later);
  });
});

import { describe, expect, test } from 'vitest';
import { crawl, startCrawl } from '../support/crawl.ts';
import { linksTo, page, serveSite, type Site } from '../support/site.ts';

const eventually = <Value>(read: () => Value | Promise<Value>) => expect.poll(read, { timeout: 30_000 });
const paths = (folder: string, count: number) => Array.from({ length: count }, (_, n) => `/${folder}/${n}`);
const postsSite = (posts: number, address?: string) =>
  serveSite({ '/': linksTo(...paths('post', posts)), '/robots.txt': { status: 404 }, '*': linksTo() }, { address });
/** A mean, since a busy machine delays one request and so shortens the gap to the next. */
const meanGapOf = ({ log }: Site, from: number) => (log.at(-1)!.at - log[from]!.at) / (log.length - 1 - from);

test("the costs agree with the servers' logs, while the crawl is paused and once it has ended", async () => {
  const links = paths('post', 200).flatMap((post, n) => [post, `/gone/${n}`, `/post/${n + 200}`]);
  const mixed = await serveSite((url, ...rest) => {
    if (url.pathname === '/') return linksTo(...links)(url, ...rest);
    return url.pathname.startsWith('/post/') ? linksTo()(url, ...rest) : undefined;
  });
  const clean = await postsSite(300, '127.0.0.2');
  const { run } = await startCrawl([mixed.url(), clean.url()], { delay: 20 });
  await eventually(() => Math.min(mixed.log.length, clean.log.length)).toBeGreaterThan(30);
  await run.pause();

  const logged = (part: string) => mixed.log.filter(({ path }) => path.includes(part)).length;
  const rowOf = async (rule: string) => {
    const { patterns, hosts } = await run.listCosts();
    return [...patterns, ...hosts].find((row) => row.rule === rule);
  };
  await eventually(async () => (await run.status()).counts.fetching).toBe(0);
  await eventually(async () => (await run.listCosts()).requests - mixed.log.length - clean.log.length).toBe(0);
  await eventually(() => rowOf('127.0.0.2')).toMatchObject({ requests: clean.log.length, wasted: 0 });
  await eventually(() => rowOf(`127.0.0.1:${mixed.port}/gone/{n}`)).toMatchObject({
    requests: logged('/gone/'),
    wasted: logged('/gone/'),
    share: logged('/gone/') / (mixed.log.length + clean.log.length),
  });
  await eventually(() => rowOf(`127.0.0.1:${mixed.port}/post/{n}`)).toMatchObject({
    requests: logged('/post/'),
    useful: logged('/post/'),
    queued: 400 - logged('/post/'),
  });

  await run.stop();
  expect(await run.status()).toMatchObject({ requests: mixed.log.length + clean.log.length, wasted: logged('/gone/') });
  expect(await run.listCosts()).toMatchObject({ seconds: null, wasted: logged('/gone/') });
});

test('one host is given a pace of its own during the crawl, decides the time left, and gets its old pace back', async () => {
  const [slow, fast] = [await postsSite(150), await postsSite(400, '127.0.0.2')];
  const { run, ended } = await startCrawl([slow.url(), fast.url()], { delay: 30, hostDelay: ['other.test=7'] });
  await eventually(() => slow.log.length).toBeGreaterThan(10);

  const { before } = await run.setPace({ paces: [{ host: slow.url(), delay: 400 }] });
  const from = slow.log.length;
  await eventually(() => slow.log.length).toBeGreaterThan(from + 6);

  expect(meanGapOf(slow, from)).toBeGreaterThan(200);
  expect((await run.getSetup()).settings.hostDelay).toEqual(['other.test=7', '127.0.0.1=400']);
  await eventually(async () => (await run.status()).timeLeft?.host).toBe('127.0.0.1');
  const [first, second] = (await run.listHosts({ order: 'time-left' })).rows;
  expect(first).toMatchObject({ host: '127.0.0.1', ownDelayMs: 400 });
  expect(first!.requestsPerMinute).toBeLessThan(200);
  expect((await run.listHosts({ order: 'rate', limit: 1 })).rows[0]!.host).toBe(second!.host);

  await run.setPace({ paces: before });
  await run.changeSetup({ settings: { delay: 0 } });
  expect((await ended()).counts.indexed).toBe(552);
  expect((await run.getSetup()).settings.hostDelay).toEqual(['other.test=7']);
});

test.each(['example.org', 'example.org=fast', '=5', 'a.org=-1', 'a.org=99999999999', '*.a.org=5'])(
  'the pace "%s" is refused',
  (entry) =>
    expect(startCrawl('http://127.0.0.1:9/', { hostDelay: [entry] })).rejects.toMatchObject({ code: 'bad-host-delay' }),
);

describe('a time limit', () => {
  test('ends the run with the rest queued and says so; resume goes on, and lifting it finishes the crawl', async () => {
    const site = await postsSite(100);
    const { status, why, resume } = await crawl(site.url(), { delay: 100, maxMinutes: 0.02 });

    expect(status).toMatchObject({ phase: 'finished', ending: 'budget', outOfTime: true });
    expect(status.elapsedMs).toBeGreaterThan(1000);
    expect(await why(site.url('/post/99'))).toMatchObject({ state: 'queued', reason: 'max-minutes' });

    const again = await resume();
    expect(again.outOfTime).toBe(true);
    expect(again.elapsedMs).toBeGreaterThan(status.elapsedMs + 1000);
    expect(await resume({ maxMinutes: null, delay: 0 })).toMatchObject({
      ending: 'complete',
      outOfTime: false,
      counts: { indexed: 101 },
    });
  });

  test('can be set during a crawl, and does not wait for a host that asked for a long pause', async () => {
    const site = await serveSite({
      '/': page('Home', 'The front page', '/busy'),
      '/busy': { status: 429, headers: { 'retry-after': '600' } },
    });
    const { run, ended } = await startCrawl(site.url());
    await eventually(() => site.pageRequests).toContain('/busy');

    await run.changeSetup({ settings: { maxMinutes: 0.01 } });

    expect(await ended()).toMatchObject({ ending: 'budget', outOfTime: true, counts: { queued: 1 } });
  });
});

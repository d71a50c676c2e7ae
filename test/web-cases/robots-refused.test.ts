// robots.txt itself answers 401 or 403. test/service/revisits.test.ts has the same during a recrawl.
import { expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, prose, serveSite } from '../support/site.ts';

const IMAGE = { headers: { 'content-type': 'image/png' }, body: 'a picture' };

test.for([401, 403])("another site's %i keeps out neither an embedded asset nor a link check", async (status) => {
  const other = await serveSite({ '/robots.txt': { status }, '/a.png': IMAGE });
  const site = await serveSite({
    '/': page('Home', `${prose('home')} <img src="${other.url('/a.png')}">`, other.url('/missing')),
  });

  const { why } = await crawl(site.url(), { assets: 'save', checkLinks: true });

  expect(await why(other.url('/a.png'))).toMatchObject({ state: 'fetched', reason: 'saved' });
  expect(await why(other.url('/missing'))).toMatchObject({ state: 'failed', reason: 'not-found' });
});

test("pages that would be crawled stay out, and so does everything on a root's site", async () => {
  const [other, second] = [
    await serveSite({ '/robots.txt': { status: 403 }, '*': IMAGE }),
    await serveSite({ '/robots.txt': { status: 403 }, '*': IMAGE }),
  ];
  const images = [other, second].map(({ url }) => `<img src="${url('/a.png')}">`).join('');
  const site = await serveSite({ '/': page('Home', prose('home') + images, other.url('/page')) });

  await crawl([site.url(), second.url()], { assets: 'save', scope: 'any' });

  expect([other.pageRequests, second.pageRequests]).toEqual([['/a.png'], []]);
});

test('trying again asks for the file again, and the strict reading goes on without it', async () => {
  const site = await serveSite({ '/robots.txt': { status: 403 }, '/': linksTo() });
  const { status, run, resume } = await crawl(site.url());
  expect(status.problem).toMatchObject({ facts: { reason: 'robots-forbidden' } });

  expect(await run.retry()).toMatchObject({ urls: 1 });
  await resume();
  expect(site.log.map(({ path }) => path)).toEqual(['/robots.txt', '/robots.txt']);

  expect(await resume({ strictRobots: true })).toMatchObject({ problem: null, counts: { indexed: 1 } });
});

import { expect, onTestFinished, test, vi } from 'vitest';
import { accessOf, settingsOf } from '../../main/cli/crawl-options.ts';
import { describeReason } from '../../shared/codes/reasons.ts';
import { openFetcher, textOf } from '../crawl/fetch/fetching.ts';
import { crawl } from '../support/crawl.ts';
import { serveProxy } from '../support/servers.ts';
import { page, prose, serveSite } from '../support/site.ts';

test('--proxy none connects directly whatever HTTP_PROXY says', async () => {
  const site = await serveSite({ '/': 'page' });
  const proxy = await serveProxy(site.port);
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('http_proxy', `http://127.0.0.1:${proxy.port}`);
  const get = (options: { proxy?: string }) =>
    openFetcher({
      settings: { envProxy: settingsOf(options).envProxy },
      access: { proxy: accessOf(options, []).proxy },
      named: ['site.test'],
      dns: { 'site.test': ['127.0.0.1'] },
    }).get(`http://site.test:${site.port}/`);

  expect([textOf(await get({ proxy: 'none' })), proxy.log.length]).toEqual(['page', 0]);
  expect([textOf(await get({})), proxy.log.length]).toEqual(['page', 1]);
});

test('where only the proxy can look names up, a refused host names the way on, and that way works', async () => {
  const site = await serveSite((_url, { headers }) => page('Page', prose(headers.host!), 'http://docs.behind.test/'));
  const proxy = await serveProxy(site.port);
  const extras = { access: { proxy: `http://127.0.0.1:${proxy.port}` }, options: { resolver: async () => [] } };
  const { why, run, resume } = await crawl('http://behind.test/', { scope: 'domain', retries: 0 }, extras);

  const { reason, evidence } = await why('http://docs.behind.test/');
  expect(describeReason(reason!, evidence, 'cli')).toContain('--allow-address 0.0.0.0/0');

  await run.changeSetup({ settings: { allowAddress: ['0.0.0.0/0'] } });
  await run.retry();
  expect((await resume()).counts.indexed).toBe(2);
});

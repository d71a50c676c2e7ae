import { expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, prose, serveSite } from '../support/site.ts';

const TYPES = ['application/vnd.acme.page', 'application/vnd.wap.xhtml+xml', 'text/x-server-parsed-html', 'x/y'];

test.for(['off', 'save'] as const)('with assets %s, the first bytes decide under a made-up type', async (assets) => {
  const typed = (type: string, body: string | Buffer) => ({ headers: { 'content-type': type }, body });
  const routes = Object.fromEntries(
    TYPES.map((type, n) => [`/${n}`, typed(type, `<html>${page(type, `otter ${prose(type)}`)}`)]),
  );
  const site = await serveSite({
    ...routes,
    '/font': typed('application/vnd.ms-fontobject', Buffer.alloc(5000, 1)),
    '/': linksTo('/font', ...Object.keys(routes)),
  });

  const { find, why } = await crawl(site.url(), { assets });

  expect(await find('otter')).toHaveLength(TYPES.length);
  expect(await why(site.url('/font'))).toMatchObject({ reason: assets === 'save' ? 'saved' : 'not-text' });
});

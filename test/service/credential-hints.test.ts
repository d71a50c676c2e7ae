import { expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { serveSite, type Handler } from '../support/site.ts';

test.each([404, 401])(
  'credentials that a redirect leaves behind are pointed out, where robots.txt answers %i',
  async (status) => {
    const members: Handler = ({ pathname }, { headers }) =>
      headers.authorization ? 'Welcome' : { status: pathname === '/robots.txt' ? status : 401 };
    const secure = await serveSite(members);
    const plain = await serveSite(({ pathname }) => ({ status: 301, headers: { location: secure.url(pathname) } }));
    const [site, origin] = [plain, secure].map((each) => new URL(each.url()).origin) as [string, string];
    const basicAuth = 'ann:sesame';

    const { run } = await crawl(plain.url(), {}, { access: { sites: [{ origin: site, basicAuth }] } });

    expect(secure.log.filter(({ headers }) => headers.authorization)).toEqual([]);
    expect((await run.checkCredentials()).warnings).toMatchObject([{ facts: { site, origin } }]);
    await run.changeSetup({ access: { sites: [{ origin, basicAuth }] } });
    expect((await run.checkCredentials()).warnings).toEqual([]);
  },
);

test('credentials for another scheme than the root has are pointed out', async () => {
  const site = await serveSite({ '/': 'Welcome' });
  const sites = [{ origin: site.url().replace('http:', 'https:'), cookie: 'a=1' }];

  const { run } = await crawl(site.url(), {}, { access: { sites } });

  expect((await run.checkCredentials()).warnings).toMatchObject([{ code: 'credentials-not-sent' }]);
});

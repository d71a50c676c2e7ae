import { describe, expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { noOpenssl, serveSecurely } from '../support/servers.ts';
import { serveSite } from '../support/site.ts';
import { article } from './planted-site.ts';

const postgres = ownPostgres();

for (const store of ['sqlite', 'postgres'])
  describe.skipIf(noOpenssl || (store === 'postgres' && postgres.lacking))(`in ${store}`, () => {
    test('a certificate with two days left is named, and so is what an https page loads over http', async () => {
      const plain = await serveSite(() => ({ headers: { 'content-type': 'image/png' }, body: 'picture' }));
      const image = (path: string) => `<img src="${plain.url(path)}" alt="">`;
      const secure = await serveSecurely(
        await serveSite({
          '/': article('home', {
            head: '<link rel="stylesheet" href="/site.css">',
            body: `${image('/boat.png')}<a href="${plain.url('/linked.png')}">a link</a><a href="/upgraded">more</a>`,
          }),
          '/site.css': { headers: { 'content-type': 'text/css' }, body: `p{background:url(${plain.url('/sea.png')})}` },
          '/upgraded': {
            headers: { 'content-security-policy': 'upgrade-insecure-requests' },
            body: article('upgraded', { body: image('/gull.png') }),
          },
        }),
        'signed',
      );
      const settings = { resolve: ['secure.test:127.0.0.1'], caFile: secure.caFile, assets: 'check' as const };
      const { run } = await crawl(secure.url(), settings, {
        ...(store === 'postgres' && { folder: postgres.newStore() }),
      });

      expect(
        (await run.report({ kind: 'expiring-certificates' })).sections.flatMap(({ findings }) => findings),
      ).toMatchObject([{ url: secure.url(), facts: { days: expect.toBeOneOf([1, 2]) } }]);
      expect(
        (await run.report({ kind: 'insecure-resources' })).sections.flatMap(({ findings }) => findings),
      ).toMatchObject([
        { url: plain.url('/boat.png'), related: [{ url: secure.url() }] },
        { url: plain.url('/sea.png'), related: [{ url: secure.url('/site.css') }] },
      ]);
    });
  });

import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { exported } from '../support/exported.ts';
import { linksTo, page, prose, redirectTo, serveSite, type Handler } from '../support/site.ts';
import { readWarc, replay } from '../support/warc.ts';

const TWIN = page('Twin', prose('twin'));
const unchanging: Handler = (_url, { headers }) =>
  headers['if-none-match']
    ? { status: 304, headers: { etag: '"1"' } }
    : { headers: { etag: '"1"' }, body: page('Still', prose('still')) };

test('a WARC holds requests, responses, redirects and both kinds of revisit, with true digests', async () => {
  const korean = page('한글', `본문 ${prose('korean')}`);
  const site = await serveSite({
    '/': linksTo('/one', '/two', '/old', '/still', '/한글?q=가', '/missing', '/changes'),
    '/one': TWIN,
    '/two': TWIN,
    '/old': redirectTo('/one', 301),
    '/still': unchanging,
    '/changes': page('First', prose('first')),
    [encodeURI('/한글?q=가')]: { headers: { 'content-encoding': 'gzip' }, body: gzipSync(korean) },
  });
  const done = await crawl(site.url(), { perHost: 1 });
  site.routes['/changes'] = page('Second', prose('second'));
  await done.recrawl();

  const records = await readWarc(await exported(done, { what: 'warc' }));

  const of = (path: string) => records.filter(({ url, type }) => url === site.url(path) && type !== 'request');
  expect(new Set(records.map(({ version }) => version))).toEqual(new Set(['WARC/1.1']));
  expect(records[0]!.type).toBe('warcinfo');
  // A page that has changed is asked once more, to tell noise from an edit. That answer is not stored.
  const stored = site.pageRequests.toSpliced(site.pageRequests.lastIndexOf('/changes'), 1);
  expect(
    records
      .filter(({ type }) => type === 'request')
      .map(({ url }) => url)
      .sort(),
  ).toEqual(stored.map((path) => site.url(path)).sort());
  expect(of('/old')[0]).toMatchObject({ type: 'response', status: 301, headers: { location: '/one' } });
  expect(of('/missing')[0]).toMatchObject({ status: 404, payload: Buffer.from('Not found') });
  expect(of('/changes').map(({ payload }) => /<h1>(\w+)/.exec(String(payload))![1])).toEqual(['First', 'Second']);
  expect(String(replay(records, site.url(encodeURI('/한글?q=가')))!.payload)).toBe(korean);
  for (const [revisit, original, profile] of [
    [of('/two')[0]!, of('/one')[0]!, 'identical-payload-digest'],
    [of('/still')[1]!, of('/still')[0]!, 'server-not-modified'],
  ] as const) {
    expect(revisit.fields).toMatchObject({
      'warc-type': 'revisit',
      'warc-profile': `http://netpreserve.org/warc/1.1/revisit/${profile}`,
      'warc-refers-to': original.fields['warc-record-id'],
      'warc-refers-to-target-uri': original.url,
      'warc-refers-to-date': original.fields['warc-date'],
      'warc-payload-digest': original.fields['warc-payload-digest'],
    });
  }
});

test('it holds no credential or cookie, no noarchive page and no blocked one', async () => {
  const site = await serveSite({
    '/': { headers: { 'set-cookie': 'session=crumbs' }, body: page('Home', prose('home'), '/shy', '/later-blocked') },
    '/shy': page('Shy', `<meta name="robots" content="noarchive">bashful ${prose('shy')}`),
    '/later-blocked': page('Blocked', `unwanted ${prose('blocked')}`),
  });
  const access = { sites: [{ origin: site.url(), basicAuth: 'me:secret', headers: { 'x-token': 'sesame' } }] };
  const done = await crawl(site.url(), {}, { access });
  await done.run.block({ rule: site.url('/later-blocked') });

  const text = gunzipSync(readFileSync(await exported(done, { what: 'warc' }))).toString();

  expect(text).toContain('<h1>Home');
  expect(text).not.toMatch(new RegExp(`crumbs|sesame|${btoa('me:secret')}|bashful|unwanted`));
});

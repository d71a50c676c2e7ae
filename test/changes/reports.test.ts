import { load } from 'cheerio';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startGateway } from '../../main/http/gateway.ts';
import { restoreLibrary } from '../released/fixtures.ts';
import { EN, KO } from '../released/site.ts';
import { cli, cliJson } from '../support/cli.ts';
import { crawl, openService } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite } from '../support/site.ts';

test('status, redirect, title and noindex are named, on the command line, in the feed and in the digest', async () => {
  const about = (word: string, title = word) => page(title, prose(word));
  const site = await serveSite({
    '/': linksTo('/moves', '/renamed', '/hides', '/locks', '/notes.txt'),
    ...{ '/moves': about('moves'), '/renamed': about('renamed'), '/hides': about('hides'), '/locks': about('locks') },
    '/notes.txt': plainText('Notes\n\nThe gate shuts at nine. Dogs are welcome.'),
  });
  const { id, recrawl, dispatch } = await crawl(site.url(), {}, { folder: join(scratchFolder(), 'crawl') });
  Object.assign(site.routes, {
    ...{
      '/moves': redirectTo('/'),
      '/renamed': about('renamed', '&lt;script&gt; &amp; co'),
      '/locks': { status: 403 },
    },
    '/hides': { body: about('hides'), headers: { 'x-robots-tag': 'noindex' } },
    '/notes.txt': plainText('Notes\n\nThe gate shuts at ten. Dogs are welcome.'),
  });
  await recrawl();

  const digest = join(scratchFolder(), 'digest.html');
  const { changes } = await cliJson('changes', '--since', '2001-02-03', '--html', digest, '--data', id);
  expect(changes).toMatchObject([
    {
      change: 'changed',
      title: 'moves',
      fields: [
        { field: 'status', before: '200', after: '302' },
        { field: 'redirect', after: site.url() },
      ],
    },
    { fields: [{ field: 'title', before: 'renamed', after: '<script> & co' }] },
    { fields: [{ field: 'noindex', after: 'noindex' }], added: [] },
    { url: site.url('/notes.txt'), added: ['The gate shuts at ten.'], removed: ['The gate shuts at nine.'] },
    { change: 'gone', title: 'locks', fields: [{ field: 'status', after: '403' }] },
  ]);
  const html = load(readFileSync(digest, 'utf8'));
  expect([html('article').length, html('script').length, html('del').last().text()]).toEqual([5, 0, prose('locks')]);
  expect((await cli('diff', site.url('/notes.txt'), '--data', id)).stdout).toContain('shuts at [-nine-]{+ten+}.');
  expect(await cli('changes', '--since', '2026-02-30', '--data', id)).toMatchObject({ code: 2 });

  const gateway = await startGateway({ dispatch, crawl: id, subscribe: () => () => undefined });
  onTestFinished(gateway.close);
  const feed = load(await (await fetch(`${gateway.origin}/changes.atom`)).text(), { xml: true });
  expect(
    feed('entry > title')
      .map((_, title) => feed(title).text())
      .get(),
  ).toContain('Changed: <script> & co');
  expect(feed('entry > content').text()).toContain('<ins>The gate shuts at ten.</ins>');
});

test('a recrawl that was stopped keeps what it found, also after the next', async () => {
  const site = await serveSite({
    '/': page('Home', `${prose('pool', 60)}. The pool is open.`, '/map', '/slow'),
    '/map': linksTo(),
    '/slow': linksTo(),
  });
  const { run, recrawl, ended } = await crawl(site.url(), { perHost: 1 });
  Object.assign(site.routes, {
    '/': page('Home', `${prose('pool', 60)}. The pool is shut.`, '/map', '/slow'),
    '/slow': () => null,
  });
  await run.recrawl();
  await expect.poll(async () => (await run.listVersions({ url: site.url() })).length).toBe(2);
  await run.stop();
  await ended();
  site.routes['/slow'] = linksTo();

  await recrawl();

  expect((await run.listChanges()).changes).toEqual([]);
  expect((await run.listChanges({ visit: 1 })).changes).toMatchObject([{ added: ['The pool is shut.'] }]);
});

test('a crawl of release 0.1.0 has the history of the recrawls that it made', async () => {
  const { library, crawl: id } = restoreLibrary('stopped');
  const { service } = openService({ library });

  const { changes } = await service.listChanges({ crawl: id, since: 0 });

  expect(changes.map(({ visit, change, url }) => `${visit} ${change} ${url}`).sort()).toEqual(
    [`1 changed ${EN}/tides`, `1 gone ${EN}/ferry`, `1 gone ${KO}/festival`, `1 new ${EN}/currents`].sort(),
  );
  expect(changes.find(({ change }) => change === 'changed')!.removed).toEqual([
    expect.stringContaining('Spring tides'),
  ]);
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Connection } from '../../main/store/sqlite/connection.ts';
import { pdfOf } from '../page/tasks.ts';
import { crawl, openService } from '../support/crawl.ts';
import { linksTo, page, plainText, prose, serveSite } from '../support/site.ts';
import { html, indexed } from './indexed.ts';

function tamper(folder: string, sql: string) {
  const db = new Connection(join(folder, 'crawl.db'));
  db.exec(sql);
  db.close();
}

test('HTML in any encoding, plain text and PDF have snippets and cached copies', async () => {
  const site = await serveSite({
    '/': linksTo('/page', '/text', '/paper', '/legacy'),
    '/page': page('Page', `A comet &amp; its tail. ${prose('a', 100)}`),
    '/text': plainText('A comet & its tail.'),
    '/paper': { headers: { 'content-type': 'application/pdf' }, body: pdfOf([[700, 'A comet & its tail. Notes.']]) },
    '/legacy': {
      headers: { 'content-type': 'text/html; charset=latin1' },
      body: Buffer.from(page('Legacy', `A comet &amp; its tail. Déjà ${prose('b', 100)}`), 'latin1'),
    },
  });
  const { run } = await crawl(site.url());

  const { results } = await run.search({ query: '"comet its tail"' });

  expect(results).toHaveLength(4);
  for (const { url, snippet } of results) {
    expect(snippet).toContain(url.endsWith('legacy') ? 'A comet & its tail. Déjà' : 'A comet & its tail.');
    expect((await run.cachedCopy({ url, query: 'comets' })).html).toContain('<mark>comet</mark>');
  }
});

test('a page that changes is found by its new words only', async () => {
  const { put, commit, find, ask } = await indexed({ '/': html('Sky', `<p>comet ${prose('a')}</p>`) });
  expect(await find('comet')).toEqual(['/']);

  await put('/', html('Sky', `<p>meteor ${prose('b')}</p>`));
  commit();

  expect(await find('comet')).toEqual([]);
  expect((await ask('meteor')).results[0]!.snippet).toBe(`meteor ${prose('b')}`);
});

test('a noarchive page is found, but none of its text is shown', async () => {
  const { ask } = await indexed({
    '/': html('Sky', '<p>A bright comet.</p>', '<meta name="robots" content="noarchive">'),
  });
  expect((await ask('"bright comet"')).results).toMatchObject([{ title: 'Sky', snippet: '', hasCachedCopy: false }]);
});

test('entries from an older analyser are made again from the captures', async () => {
  const site = await serveSite({ '/': page('Sky', 'A comet.') });
  const { id, find, resume } = await crawl(site.url());
  tamper(id, 'UPDATE search_pages SET analyser = 0; DELETE FROM search_words WHERE rowid = 1');
  expect(await find('comet')).toEqual([]);

  await resume();

  expect(await find('comet')).toEqual([site.url()]);
  expect(site.pageRequests).toEqual(['/']);
});

test('a search alone makes older entries again, and keeps one whose capture is lost', async () => {
  const site = await serveSite({ '/': page('Sky', 'A comet.', '/lost'), '/lost': page('Sea', 'A squid.') });
  const { id } = await crawl(site.url());
  tamper(id, 'UPDATE search_pages SET analyser = 0; DELETE FROM search_words WHERE rowid = 1');
  tamper(id, "UPDATE urls SET fetch_id = NULL WHERE key LIKE '%/lost'");

  const { service, events } = openService();
  const { results } = await service.search({ crawl: id, query: 'comet OR squid' });

  expect(results.map(({ title }) => title).sort()).toEqual(['Sea', 'Sky']);
  const progress = events.filter(({ type }) => type === 'reindexing');
  expect([progress[0], progress.at(-1)]).toMatchObject([
    { done: 0, total: 2, finished: false },
    { done: 2, total: 2, finished: true },
  ]);
});

test('an index from a later release is refused, and the rest of the library is still searched', async () => {
  const [one, two] = await Promise.all(['One', 'Two'].map((title) => serveSite({ '/': page(title, 'A comet.') })));
  const first = await crawl(one!.url());
  await crawl(two!.url(), {}, { on: first });
  expect((await first.service.search({ query: 'comet' })).total).toBe(2);

  tamper(first.id, 'UPDATE search_state SET analyser = 999');

  await expect(first.find('comet')).rejects.toMatchObject({ code: 'newer-format' });
  expect((await first.service.search({ query: 'comet' })).results).toMatchObject([{ title: 'Two' }]);
});

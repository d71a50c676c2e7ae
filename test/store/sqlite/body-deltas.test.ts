import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Connection } from '../../../main/store/sqlite/connection.ts';
import { crawl } from '../../support/crawl.ts';
import { scratchFolder } from '../../support/folders.ts';
import { linksTo, page, prose, serveSite } from '../../support/site.ts';

test('replaced versions take little room, and come back whole, also when their base is erased', async () => {
  const edition = (word: string) => page('Tides', `${prose('tides', 2000)} ${word}`);
  const site = await serveSite({ '/': linksTo('/a', '/b'), '/a': edition('first'), '/b': edition('first') });
  const folder = join(scratchFolder(), 'crawl');
  const { run, recrawl, find } = await crawl(site.url(), { perHost: 1 }, { folder });
  site.routes['/a'] = page('Other', prose('other'));
  for (const word of ['first', 'second', 'third', 'second', 'fourth']) {
    site.routes['/b'] = edition(word);
    await recrawl();
  }
  async function lastWords(path: string) {
    const url = site.url(path);
    const copies = (await run.inspect({ url })).fetches.map(({ id }) => run.cachedCopy({ url, fetch: id }));
    return (await Promise.all(copies)).map(
      ({ html }) => /first|second|third|fourth/.exec(html.split('</h1>')[1]!)?.[0],
    );
  }

  const db = new Connection(join(folder, 'crawl.db'), { readOnly: true });
  onTestFinished(() => db.close());
  expect(db.all('SELECT id FROM bodies WHERE length(packed) > 2000')).toHaveLength(1);
  expect((await lastWords('/b')).filter((word, at, all) => word !== all[at - 1])).toEqual([
    'fourth',
    'second',
    'third',
    'second',
    'first',
  ]);
  expect(await find('fourth')).toEqual([site.url('/b')]);
  await run.erase({ rule: site.url('/b') });
  expect((await lastWords('/a')).at(-1)).toBe('first');
});

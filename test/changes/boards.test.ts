import { describe, expect, test } from 'vitest';
import { reports } from '../../bench/changes/measure.ts';
import { noisySite, type Design } from '../../bench/changes/noisy-site.ts';
import { crawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { page, prose, serveSite } from '../support/site.ts';

const postgres = ownPostgres();

async function crawledBoard(design: Omit<Design, 'posts'>, folder?: string) {
  const board = noisySite('test', { ...design, posts: 29 });
  const site = await serveSite((url) => board.answer(url));
  const crawled = await crawl(site.url(), {}, folder ? { folder } : {});
  async function visit() {
    board.passNight();
    site.log.length = 0;
    const status = await crawled.recrawl();
    return { status, ...(await crawled.run.listChanges()) };
  }
  return { board, site, visit, ...crawled };
}

test.for<Omit<Design, 'posts'>>([
  { markup: 'table', views: 'each-fetch', carries: 'page' },
  { markup: 'list', views: 'cached-list', carries: 'session' },
  { markup: 'blocks', views: 'once-a-visit', carries: 'nothing' },
])('on a noisy board (%o) each planted edit is one entry, and there is no other', async (design) => {
  const { board, site, visit } = await crawledBoard(design);
  const planted = [...board.addPosts(3), ...board.editPosts(), ...board.removePost(), ...board.editFooter()];

  const { changes, status } = await visit();

  expect(planted.filter((edit) => !changes.some((entry) => reports(entry, edit)))).toEqual([]);
  expect(changes.filter((entry) => !planted.some((edit) => reports(entry, edit)))).toEqual([]);
  expect(status.changes).toMatchObject({ new: 3, changed: 7, gone: 1 });
  expect(site.pageRequests.length - new Set(site.pageRequests).size).toBeLessThan(20);
});

for (const store of ['sqlite', 'postgres'])
  describe.skipIf(store === 'postgres' && postgres.lacking)(`in ${store}`, () => {
    const where = () => (store === 'postgres' ? postgres.newStore() : undefined);

    test('visits are kept, with what was folded, read marks, and search by change', async () => {
      const { board, visit, run, find } = await crawledBoard(
        { markup: 'table', views: 'each-fetch', carries: 'page' },
        where(),
      );
      const title = board.addPosts(1)[0]!.text;
      const [post, ...others] = (await visit()).changes;

      expect([post, others]).toMatchObject([{ change: 'new', title, read: false }, []]);
      expect(await find('is:new')).toEqual([post!.url]);
      expect(await find('is:changed')).toEqual([]);
      expect(await find('desk -is:new')).not.toContain(post!.url);
      expect((await run.showChange({ id: post!.id }))!.folded.map(({ fold }) => fold)).toContain('list');

      expect(await visit()).toMatchObject({ changes: [], status: { changes: { new: 0, changed: 0, gone: 0 } } });
      const folded = (await run.listChanges({ folded: true, containing: '조회' })).changes;
      expect(folded[0]).toMatchObject({
        fold: 'noise',
        added: expect.arrayContaining([expect.stringMatching(/조회 \d+/)]),
      });

      await run.markChangesRead({ since: 0 });
      expect(await run.listVisits()).toMatchObject([
        { visit: 2, new: 0 },
        { visit: 1, new: 1, unread: 0 },
      ]);
      expect((await run.listChanges({ since: 0 })).changes).toMatchObject([{ url: post!.url, read: true }]);
    });

    test('a part is ignored or watched from its difference, and undo takes that back', async () => {
      let [seats, fee] = [100, 5];
      const site = await serveSite({
        '/': () => page('Hall', `${prose('hall')}</p><p>Seats: ${seats++}</p><p>Fee: ${fee} euros`),
      });
      const { run, recrawl } = await crawl(site.url(), {}, { folder: where() });
      const added = async () => (await run.listChanges()).changes.flatMap((entry) => entry.added);
      fee = 6;
      await recrawl();
      const { rows } = (await run.showChange({ id: (await run.listChanges()).changes[0]!.id }))!;
      const [ofSeats, ofFee] = rows.map(({ parts }) => `127.0.0.1 ${parts[0]}`) as [string, string];
      expect([await added(), rows.map(({ fold }) => fold)]).toEqual([['Fee: 6 euros'], ['noise', null]]);

      await run.ignorePart({ rule: ofFee });
      expect([await added(), (await run.status()).changes?.changed]).toEqual([[], 0]);
      await run.watchPart({ rule: ofSeats });
      expect(await added()).toEqual(['Seats: 101']);
      await run.undo();
      await run.undo();
      expect([await added(), (await run.status()).changes?.changed]).toEqual([['Fee: 6 euros'], 1]);
    });

    test('the limit on versions deletes the oldest, and the history stays until the page is erased', async () => {
      const edition = (word: string) => page('Tides', `${prose('tides', 400)}. The ${word} tide is high.`);
      const site = await serveSite({ '/': page('Home', prose('home'), '/tides'), '/tides': edition('first') });
      const { run, recrawl } = await crawl(site.url(), {}, { folder: where() });
      const url = site.url('/tides');
      for (const word of ['second', 'third', 'second', 'fourth']) {
        site.routes['/tides'] = edition(word);
        await recrawl();
      }
      const versions = await run.listVersions({ url });
      const { rows } = await run.compareVersions({ url, before: versions[4]!.fetch, after: versions[2]!.fetch });
      expect(rows.flatMap(({ spans }) => spans.filter(({ side }) => side).map(({ text }) => text))).toEqual([
        'first',
        'third',
      ]);

      await recrawl({ keepVersions: 2 });

      expect(await run.listVersions({ url })).toEqual(versions.slice(0, 2));
      expect((await run.cachedCopy({ url, fetch: versions[1]!.fetch })).html).toContain('second tide');
      expect((await run.listChanges({ visit: 1 })).changes).toMatchObject([
        { added: ['The second tide is high.'], removed: ['The first tide is high.'] },
      ]);
      await run.erase({ rule: url });
      expect((await run.listChanges({ since: 0 })).changes).toEqual([]);
    });
  });

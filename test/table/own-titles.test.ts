import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ownTitle } from '../../main/model/own-title.ts';
import { allOwnTitles, ownTitles } from '../../main/store/sql/own-titles.ts';
import { Connection } from '../../main/store/sqlite/connection.ts';

interface Page {
  id: number;
  title: string;
  headings: string[];
  state: string;
}

/** The rule, written plainly: a page is compared with 200 pages before its group of 500 ids, and 700 from there on. */
function plainOwnTitle(page: Page, all: Page[]): string {
  const from = page.id - (page.id % 500);
  const alike = all.filter(({ title, state }) => title === page.title && state === 'indexed');
  const before = alike.filter(({ id }) => id < from).slice(-200);
  const near = new Set([page, ...before, ...alike.filter(({ id }) => id >= from).slice(0, 700)]);
  const counts = page.headings.map(
    (heading) => [heading, [...near].filter(({ headings }) => headings.includes(heading)).length] as const,
  );
  return ownTitle(page, new Map(counts), near.size);
}

test('a page has the same own title in a whole column as in a few rows, also on a board of thousands', async () => {
  const draws = fc.sample(fc.tuple(fc.nat(9), fc.nat(40), fc.nat(40), fc.nat(9)), {
    numRuns: 3000,
    seed: 1,
    unbiased: true,
  });
  const pages = draws.map(([kind, one, other, state], at) => ({
    id: at + 1,
    title: kind < 7 ? 'Board' : kind < 9 ? 'Notices' : `Page ${one * other}`,
    headings: ['Site', `Topic ${one}`, `Author ${other}`],
    state: state === 0 ? 'duplicate' : 'indexed',
  }));
  const db = new Connection(':memory:');
  db.exec(`CREATE TABLE urls (id INTEGER PRIMARY KEY, title, headings, state, blocked_by);
    CREATE INDEX by_title ON urls (title)`);
  for (const { id, title, headings, state } of pages)
    db.run('INSERT INTO urls VALUES (?, ?, ?, ?, NULL)', id, title, headings.join('\n'), state);
  const some = pages.filter(({ id }) => id % 7 === 0);
  const idsOf = (chosen: Page[]) => chosen.map(({ id }) => id);

  for (const titles of [await ownTitles(db, idsOf(some)), await allOwnTitles(db, idsOf(pages))])
    expect(some.map(({ id, title }) => titles.get(id) ?? title)).toEqual(
      some.map((page) => plainOwnTitle(page, pages)),
    );
  db.close();
});

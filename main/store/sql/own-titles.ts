import type { Content } from '../../model/batch.ts';
import { countHeadings, ownTitle } from '../../model/own-title.ts';
import type { SearchDocument } from '../../model/search-document.ts';
import { AMONG } from './fragments.ts';
import type { Queries, Statement } from './queries.ts';

/** Pages are compared with those that were found about when they were, which are mostly of the same board. */
const IDS_PER_GROUP = 500;
const MAX_NEIGHBOURS = 200;

type Row = { id: number; title: string; headings: string | null };

/** SQLite has an index of titles, and PostgreSQL one of their beginnings. */
const hasTitle = (title: string): string =>
  `o.title = ${title} AND substr(o.title, 1, 100) = substr(${title}, 1, 100) AND o.state = 'indexed' AND o.blocked_by IS NULL`;

const neighbours = (range: string, limit: number): string =>
  `SELECT * FROM (SELECT id, headings FROM urls o WHERE ${hasTitle('?1')} AND ${range} LIMIT ${limit}) found`;

const NEIGHBOURS = `${neighbours('id < ?2 ORDER BY id DESC', MAX_NEIGHBOURS)}
  UNION ALL ${neighbours('id >= ?2 ORDER BY id', IDS_PER_GROUP + MAX_NEIGHBOURS)}`;

/** The value of the `headings` column. Only an indexed page has any. */
export const headingsColumn = (entry: Content['entry'] | undefined): string | null =>
  entry && entry !== 'gone' ? (entry.document.headings?.join('\n') ?? null) : null;

/** For a page whose index entry is made again from its capture. */
export const setHeadings = (id: number, document: SearchDocument): Statement => [
  'UPDATE urls SET headings = ? WHERE id = ?',
  headingsColumn({ document, noarchive: false }),
  id,
];

const headingsIn = ({ headings }: Pick<Row, 'headings'>): string[] => headings?.split('\n') ?? [];

/** For those of the URLs whose title other pages have too: the heading to show in its place, if they have one. */
export async function ownTitles(db: Queries, ids: number[]): Promise<Map<number, string>> {
  const titles = new Map<number, string>();
  if (ids.length === 0) return titles;
  const rows = await db.all<Row>(
    `SELECT id, title, headings FROM urls u WHERE id ${AMONG} AND headings <> '' AND title <> ''
       AND EXISTS (SELECT 1 FROM urls o WHERE ${hasTitle('u.title')} AND o.id <> u.id)`,
    JSON.stringify(ids),
  );
  const groups = new Map<string, { ids: Set<number>; counts: Map<string, number> }>();
  for (const row of rows) {
    const from = row.id - (row.id % IDS_PER_GROUP);
    const name = `${from} ${row.title}`;
    let group = groups.get(name);
    if (!group) {
      const pages = await db.all<Omit<Row, 'title'>>(NEIGHBOURS, row.title, from);
      group = { ids: new Set(pages.map(({ id }) => id)), counts: countHeadings(pages.map(headingsIn)) };
      groups.set(name, group);
    }
    const headings = headingsIn(row);
    // A copy or a gone page is not among the indexed ones, so it has yet to be counted.
    const uncounted = Number(!group.ids.has(row.id));
    const counts = new Map(headings.map((heading) => [heading, (group.counts.get(heading) ?? 0) + uncounted]));
    const title = ownTitle({ title: row.title, headings }, counts, group.ids.size + uncounted);
    if (title !== row.title) titles.set(row.id, title);
  }
  return titles;
}

/** The rows, each with the title that is to be shown. */
export async function withOwnTitles<Page extends { id: number; title: string | null }>(
  db: Queries,
  pages: Page[],
): Promise<Page[]> {
  const titles = await ownTitles(
    db,
    pages.flatMap(({ id, title }) => (title ? id : [])),
  );
  return titles.size === 0 ? pages : pages.map((page) => ({ ...page, title: titles.get(page.id) ?? page.title }));
}

import type { Content } from '../../model/batch.ts';
import { ownTitle } from '../../model/own-title.ts';
import type { SearchDocument } from '../../model/search-document.ts';
import { AMONG } from './fragments.ts';
import type { Queries, Statement } from './queries.ts';

/** Pages are compared with those that were found about when they were, which are mostly of the same board. */
const IDS_PER_GROUP = 500;
const MAX_NEIGHBOURS = 200;
const MAX_FOLLOWING = IDS_PER_GROUP + MAX_NEIGHBOURS;
const MAX_IDS_AT_ONCE = 20_000;

type Neighbour = { id: number; headings: string | null };
type Row = Neighbour & { title: string; isIndexed: 0 | 1 };

/** SQLite has an index of titles, and PostgreSQL one of their beginnings. */
const hasTitle = (title: string): string =>
  `o.title = ${title} AND substr(o.title, 1, 100) = substr(${title}, 1, 100) AND o.state = 'indexed' AND o.blocked_by IS NULL`;

const neighbours = (range: string, limit: number): string =>
  `SELECT * FROM (SELECT id, headings FROM urls o WHERE ${hasTitle('?1')} AND ${range} LIMIT ${limit}) found`;

const neighboursAround = (following: number): string => `${neighbours('id < ?2 ORDER BY id DESC', MAX_NEIGHBOURS)}
  UNION ALL ${neighbours('id >= ?2 ORDER BY id', following)}`;

/** The value of the `headings` column. Only an indexed page has any. */
export const headingsColumn = (entry: Content['entry'] | undefined): string | null =>
  entry && entry !== 'gone' ? (entry.document.headings?.join('\n') ?? null) : null;

/** For a page whose index entry is made again from its capture. */
export const setHeadings = (id: number, document: SearchDocument): Statement => [
  'UPDATE urls SET headings = ? WHERE id = ?',
  headingsColumn({ document, noarchive: false }),
  id,
];

const headingsIn = ({ headings }: Neighbour): string[] => headings?.split('\n') ?? [];
const groupStart = ({ id }: Neighbour): number => id - (id % IDS_PER_GROUP);
const byId = (one: Neighbour, other: Neighbour): number => one.id - other.id;

/** The URLs that meet the condition, by title and in the order of their ids. JSON is quicker to hand over than rows. */
async function rowsByTitle(db: Queries, ids: number[], condition: string): Promise<Map<string, Row[]>> {
  const { jsonArrayAgg, jsonObject } = db.dialect;
  const byTitle = new Map<string, Row[]>();
  const sorted = ids.toSorted((one, other) => one - other);
  for (let at = 0; at < sorted.length; at += MAX_IDS_AT_ONCE) {
    const found = await db.get<{ json: string | null }>(
      `SELECT ${jsonArrayAgg}(${jsonObject}('id', id, 'title', title, 'headings', headings,
         'isIndexed', CASE WHEN state = 'indexed' AND blocked_by IS NULL THEN 1 ELSE 0 END)) AS json
       FROM urls u WHERE id ${AMONG} AND title <> '' AND ${condition}`,
      JSON.stringify(sorted.slice(at, at + MAX_IDS_AT_ONCE)),
    );
    for (const row of (JSON.parse(found?.json ?? '[]') as Row[]).sort(byId))
      if (!byTitle.get(row.title)?.push(row)) byTitle.set(row.title, [row]);
  }
  return byTitle;
}

/** `pages` are indexed pages with the rows' title, and include their neighbours. Both are in the order of their ids. */
function addOwnTitles(titles: Map<number, string>, rows: Row[], pages: Neighbour[]): void {
  const counts = new Map<string, number>();
  const count = (page: Neighbour | undefined, step: number): void => {
    for (const heading of page ? headingsIn(page) : []) counts.set(heading, (counts.get(heading) ?? 0) + step);
  };
  // The pages from `first` to `end` are counted. They slide along, so that each is counted only once.
  let [first, middle, end] = [0, 0, 0];
  for (const row of rows) {
    while ((pages[middle]?.id ?? Infinity) < groupStart(row)) middle++;
    while (end < Math.min(pages.length, middle + MAX_FOLLOWING)) count(pages[end++], 1);
    while (first < middle - MAX_NEIGHBOURS) count(pages[first++], -1);
    // A copy or a gone page is not among the indexed ones, so it has yet to be counted.
    if (!row.isIndexed) count(row, 1);
    const title = ownTitle({ title: row.title, headings: headingsIn(row) }, counts, end - first + 1 - row.isIndexed);
    if (!row.isIndexed) count(row, -1);
    if (title !== row.title) titles.set(row.id, title);
  }
}

/** For those of the URLs whose title other pages have too: the heading to show in its place, if they have one. */
export async function ownTitles(db: Queries, ids: number[]): Promise<Map<number, string>> {
  const titles = new Map<number, string>();
  const isShared = `headings <> '' AND EXISTS (SELECT 1 FROM urls o WHERE ${hasTitle('u.title')} AND o.id <> u.id)`;
  for (const [title, rows] of await rowsByTitle(db, ids, isShared)) {
    for (let left = rows; left[0];) {
      const from = groupStart(left[0]);
      // The rows of a board lie in many groups, whose neighbours are mostly the same. Reading ahead serves several.
      const limit = MAX_FOLLOWING * (left.some((row) => groupStart(row) > from) ? 2 : 1);
      const pages = (await db.all<Neighbour>(neighboursAround(limit), title, from)).sort(byId);
      const areAll = pages.filter(({ id }) => id >= from).length < limit;
      const lastServed = areAll ? Infinity : (pages.at(-MAX_FOLLOWING)?.id ?? from);
      addOwnTitles(
        titles,
        left.filter((row) => groupStart(row) <= lastServed),
        pages,
      );
      left = left.filter((row) => groupStart(row) > lastServed);
    }
  }
  return titles;
}

/** The same, for ids that include every URL with their titles. No neighbours need be looked up then. */
export async function allOwnTitles(db: Queries, ids: number[]): Promise<Map<number, string>> {
  const titles = new Map<number, string>();
  for (const rows of (await rowsByTitle(db, ids, 'true')).values()) {
    const indexed = rows.filter(({ isIndexed }) => isIndexed);
    addOwnTitles(
      titles,
      rows.filter(({ headings }) => headings),
      indexed,
    );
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

// The table of pages: single rows for what is in view, and whole columns for sorting and filtering.
import { setImmediate } from 'node:timers/promises';
import type { PageRow } from '../../../shared/pages.ts';
import type { PageSummary } from '../../model/page-summary.ts';
import type { Cell, ColumnCells, RowColumn, TableViews } from '../../table/storage.ts';
import { AMONG, shownState } from './fragments.ts';
import { headerCells, headerSql, isHeaderColumn } from './header-cells.ts';
import { allOwnTitles, ownTitles } from './own-titles.ts';
import type { Queries, Statement } from './queries.ts';
import { crawlTotals } from './tallies.ts';

/** The query thread answers other requests between two ranges. */
const IDS_PER_RANGE = 20_000;

/** A page that is gone keeps its last version, which is not its present answer. */
const HAS_VERSION = "u.state <> 'failed'";
const ofAnswer = (value: string): string => `(SELECT ${value} FROM fetches f WHERE f.id =
  coalesce(CASE WHEN ${HAS_VERSION} THEN u.fetch_id END, (SELECT max(id) FROM fetches WHERE url_id = u.id)))`;
const ofVersion = (value: string): string => `(SELECT ${value} FROM fetches f WHERE f.id = u.fetch_id)`;
const addressOf = (id: string): string => `(SELECT coalesce(o.href, o.key) FROM urls o WHERE o.id = ${id})`;

/** Only a body that was read as a page has a title, if an empty one. A sitemap or a redirect has links too. */
const IS_PAGE = `(u.title IS NOT NULL AND ${HAS_VERSION})`;

const COLUMNS: Record<RowColumn, string> = {
  url: 'coalesce(u.href, u.key)',
  status: 'u.status',
  state: shownState('u'),
  reason: "iif(u.blocked_by IS NULL, u.reason, 'blacklisted')",
  contentType: ofAnswer(headerSql('content-type')),
  title: 'u.title',
  titleTag: 'u.title',
  titleLength: 'length(u.title)',
  description: ofVersion('f.description'),
  descriptionLength: ofVersion('length(f.description)'),
  heading: ofVersion('f.heading'),
  depth: 'u.depth',
  outlinks: `CASE WHEN ${IS_PAGE} THEN (SELECT count(*) FROM links WHERE from_id = u.id) END`,
  words: ofVersion('f.words'),
  // Of a body that was not downloaded, only the size that the server declared is known.
  bytes: ofAnswer(
    `CASE WHEN f.bytes > 0 THEN CAST(f.bytes AS text) ELSE coalesce(${headerSql('content-length')}, '0') END`,
  ),
  responseMs: ofAnswer('f.ms'),
  canonical: 'u.canonical',
  redirectsTo: addressOf('u.target_id'),
  referrer: addressOf('u.referrer_id'),
  language: ofVersion('f.page_language'),
  date: ofVersion('f.page_date'),
  change: 'u.change',
  changedAt: `(SELECT max(c.at) FROM changes c WHERE c.url_id = u.id AND c.change <> 'unchanged'
    AND (c.fold IS NULL OR c.fold IN ('list', 'repeat')))`,
  fetchedAt: 'u.fetched_at',
};

/** For the columns `description`, `heading`, `words`, `page_language` and `page_date` of a fetch. */
export const summaryValues = (summary: PageSummary | undefined): Cell[] =>
  (['description', 'heading', 'words', 'language', 'date'] as const).map((name) => summary?.[name] ?? null);

export const setSummary = (id: number, summary: PageSummary): Statement => [
  `UPDATE fetches SET description = ?, heading = ?, words = ?, page_language = ?, page_date = ?
   WHERE id = (SELECT fetch_id FROM urls WHERE id = ?)`,
  ...[...summaryValues(summary), id],
];

export function tableViews(db: Queries): TableViews {
  const { jsonArrayAgg } = db.dialect;

  /** `select` gives `id` and `cell` for the ids above `?1` and up to `?2`. JSON is quicker to hand over than rows. */
  async function scan(select: string, take: (id: number, cell: Cell) => void): Promise<number> {
    const last = (await db.get<{ id: number | null }>('SELECT max(id) AS id FROM urls'))?.id ?? 0;
    for (let after = 0; after < last; after += IDS_PER_RANGE, await setImmediate()) {
      const found = await db.get<Record<'ids' | 'cells', string | null>>(
        `SELECT ${jsonArrayAgg}(id) AS ids, ${jsonArrayAgg}(cell) AS cells FROM (${select}) scanned`,
        ...[after, after + IDS_PER_RANGE],
      );
      const cells = JSON.parse(found?.cells ?? '[]') as Cell[];
      (JSON.parse(found?.ids ?? '[]') as number[]).forEach((id, at) => take(id, cells[at] ?? null));
    }
    return last;
  }
  const ofUrls = (cell: string): string => `SELECT u.id, ${cell} AS cell FROM urls u WHERE u.id > ?1 AND u.id <= ?2`;

  /** All links less those that are not a page's, since looking up the source of each link takes ten times as long. */
  async function inlinks(): Promise<ColumnCells> {
    const counts: number[] = [];
    await scan(ofUrls('(SELECT count(*) FROM links WHERE to_id = u.id)'), (id, n) => (counts[id] = Number(n)));
    await scan(
      `SELECT to_id AS id, 1 AS cell FROM urls u CROSS JOIN links
       WHERE from_id = u.id AND u.id > ?1 AND u.id <= ?2 AND u.fetch_id IS NOT NULL AND NOT ${IS_PAGE}`,
      (id) => (counts[id] = Math.max((counts[id] ?? 0) - 1, 0)),
    );
    return counts;
  }

  /** Only a title that several pages have can give way to a heading. */
  async function useOwnTitles(titles: ColumnCells): Promise<void> {
    const firstWith = new Map<Cell, number>();
    const shared = new Set<number>();
    titles.forEach((title, id) => {
      if (!title) return;
      const first = firstWith.get(title);
      if (first === undefined) firstWith.set(title, id);
      else shared.add(first).add(id);
    });
    for (const [id, title] of await allOwnTitles(db, [...shared])) titles[id] = title;
  }

  return {
    async tableStamp() {
      const latest = ['urls', 'fetches', 'log', 'changes'].map((table) => `(SELECT max(id) FROM ${table}) AS ${table}`);
      const ends = await db.get(
        `SELECT ${latest.join(', ')}, (SELECT count(*) FROM changes WHERE change IS NULL) AS unjudged,
           (SELECT count(*) FROM notes WHERE name = 'upgradePending' AND value = 'true') AS upgrading`,
      );
      return JSON.stringify([ends, await crawlTotals(db)]);
    },

    async tableIds() {
      // With no range, an index can answer, which is far smaller than the table.
      const found = await db.get<{ ids: string | null }>(`SELECT ${jsonArrayAgg}(id) AS ids FROM urls`);
      return new Int32Array(JSON.parse(found?.ids ?? '[]') as number[]).sort();
    },

    async withoutSummary() {
      const rows = await db.all<{ id: number }>(
        `SELECT u.id FROM urls u JOIN fetches f ON f.id = u.fetch_id
         WHERE u.title IS NOT NULL AND f.words IS NULL AND f.body_id IS NOT NULL ORDER BY u.id`,
      );
      return rows.map(({ id }) => id);
    },

    async tableColumn(column) {
      if (column === 'inlinks') return inlinks();
      const cells: ColumnCells = [];
      await scan(ofUrls(COLUMNS[column]), (id, cell) => (cells[id] = cell));
      if (isHeaderColumn(column)) return headerCells(db, column, cells);
      if (column === 'title') await useOwnTitles(cells);
      return cells;
    },

    async tableRows(ids, columns) {
      // In one order, so that few different statements are prepared.
      const selected = columns.toSorted().map((column) => `, ${COLUMNS[column]} AS "${column}"`);
      const rows = await db.all<Record<RowColumn, Cell> & { id: number }>(
        `SELECT u.id${selected.join('')} FROM urls u WHERE u.id ${AMONG}`,
        JSON.stringify(ids),
      );
      for (const column of columns.filter(isHeaderColumn)) {
        const cells = await headerCells(
          db,
          column,
          rows.map((row) => row[column]),
        );
        rows.forEach((row, at) => (row[column] = cells[at] ?? null));
      }
      const titles = columns.includes('title') ? await ownTitles(db, ids) : undefined;
      const cellsOf = (row: (typeof rows)[number]): Partial<PageRow> => ({
        ...Object.fromEntries(columns.map((column) => [column, row[column]])),
        ...(titles?.has(row.id) && { title: titles.get(row.id) }),
      });
      return new Map(rows.map((row) => [row.id, cellsOf(row)]));
    },
  };
}

import type { CheckedInput, Output } from '../../../shared/commands.ts';
import { isFolder, type ExportOptions, type FolderName, type TableName } from '../../../shared/exports.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { describeLogEntry } from '../../../shared/text/log.ts';
import type { Paged } from '../../model/paging.ts';
import type { ReplayViews } from '../../replay/storage.ts';
import type { ReportSource } from '../../report/source.ts';
import type { SearchSource } from '../../search/index/storage.ts';
import { changesPage } from '../../export/changes-page.ts';
import { findingsTable } from '../../export/findings.ts';
import { formatRows, isoTime, type Row } from '../../export/formats.ts';
import { filePieces, zipOf, type ExportedFile } from '../../export/many-files.ts';
import type { ContentSource } from '../../export/markdown/storage.ts';
import type { OpenExports, Pieces } from '../../export/open-exports.ts';
import { reportPage } from '../../export/report-page.ts';
import { siteFiles } from '../../export/site/site.ts';
import { sitemapXml } from '../../export/sitemap.ts';
import type { ExportViews } from '../../export/storage.ts';
import { readUrls, shownUrls, URL_COLUMNS } from '../../export/urls.ts';
import { waczFile } from '../../export/wacz.ts';
import { warcFile } from '../../export/warc.ts';

const ROWS_PER_CHUNK = 2000;

interface ExportSource extends ReportSource {
  views: ContentSource['views'] & ExportViews & ReplayViews;
  search: SearchSource;
  traps(): Promise<TrapRow[]>;
}

interface Table {
  /** As in the header line of the CSV. */
  columns: string;
  read(source: ExportSource, after: number, options: ExportOptions): Promise<Paged<Row>>;
}

const tables: Record<Exclude<TableName, 'findings'>, Table> = {
  urls: { columns: URL_COLUMNS.join(), read: ({ views }, after) => readUrls(views, after) },
  links: {
    columns: 'from,to,text,nofollow',
    async read({ views }, after) {
      const { rows, next } = await views.links(after);
      return { rows: rows.map((row) => ({ ...row })), next };
    },
  },
  traps: {
    columns: 'pattern,kind,fetched,held,evidence,standing,entry,samples,suggestedRule,takesRealPages,ruling',
    read: async ({ traps }) => ({ rows: (await traps()).reverse(), next: null }),
  },
  pages: {
    columns: 'url,title,language,fetchedAt,depth,text',
    read: async (source, after, { markdown = false }) =>
      (await import('../../export/markdown/pages-table.ts')).readPageRows(source, after, markdown),
  },
  log: {
    columns: 'at,kind,code,url,reason,message,facts',
    async read({ views }, after) {
      const { rows, next } = await views.log({ text: '' }, { after }, ROWS_PER_CHUNK);
      const described = rows.map((row) => ({ ...row, at: isoTime(row.at), message: describeLogEntry(row, 'cli') }));
      return { rows: described, next };
    },
  },
};

/** These keep state from chunk to chunk, so they are generators. A table's cursor is only a row id. */
const documents = {
  findings: findingsTable,
  warc: warcFile,
  wacz: waczFile,
  sitemap: sitemapXml,
  report: reportPage,
  changes: changesPage,
} satisfies Record<string, (source: ExportSource, options: ExportOptions) => Pieces>;

const folders = {
  site: siteFiles,
  async *markdown(source) {
    yield* (await import('../../export/markdown/folder.ts')).markdownFiles(source);
  },
} satisfies Record<FolderName, (source: ExportSource, options: ExportOptions) => AsyncIterable<ExportedFile>>;

const isDocument = (what: string): what is keyof typeof documents => Object.hasOwn(documents, what);

/** Exports come in chunks, so that no front end and no thread ever holds a whole one. */
export async function exportChunk(
  source: ExportSource,
  open: OpenExports,
  request: CheckedInput<'exportChunk'>,
): Promise<Output<'exportChunk'>> {
  const { what, format, cursor } = request;
  if (isFolder(what))
    return open.chunk(cursor, () => (request.zip ? zipOf : filePieces)(folders[what](source, request)));
  if (what === 'urls' && request.table) return open.chunk(cursor, () => shownUrls(source.views, request));
  if (isDocument(what)) return open.chunk(cursor, () => documents[what](source, request));
  const { columns, read } = tables[what];
  const { rows, next } = await read(source, cursor ?? 0, request);
  const added = what === 'pages' && request.markdown ? ['markdown'] : [];
  return { text: formatRows(format, [...columns.split(','), ...added], rows, cursor === undefined), next };
}

import { Option, type Command } from 'commander';
import { once } from 'node:events';
import type { Service } from '../../shared/commands.ts';
import { decodeLetters } from '../../shared/decode-letters.ts';
import { chunksOf } from '../../shared/exports.ts';
import { FILTER_EXAMPLES, pagePresets, readColumn, readFilter, type PagePreset } from '../../shared/page-filters.ts';
import { addressesOf, blockRules } from '../../shared/page-selection.ts';
import { columnKinds, MAX_ACTION_ROWS, PageColumn, type PageList, type PageQuery } from '../../shared/pages.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { expandHome } from '../util/home-path.ts';
import { refuseOwnFile } from '../util/own-files.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { interruption, nextEnd, withCrawl, type Connection } from './connection.ts';
import { saveUnlessInterrupted } from './export-command.ts';
import { count, print, tell } from './output.ts';
import { textTable } from './text-table.ts';

const DEFAULT_COLUMNS: PageColumn[] = ['status', 'state', 'inlinks', 'words', 'url', 'title'];
const DEFAULT_ROWS = 50;
/** The most that `listPages` gives at once. */
const MAX_ROWS_AT_ONCE = 5000;

interface Flags extends CommonOptions {
  where?: string[];
  preset?: PagePreset;
  sort?: string;
  reverse?: boolean;
  columns?: string;
  limit?: number;
  offset?: number;
  format?: 'jsonl' | 'csv';
  out?: string;
  block?: boolean;
  fetchAgain?: boolean;
}

/** The rows that a command is about. */
interface Chosen extends Omit<PageList, 'rows'> {
  crawl: string;
  positions: number[];
}

function cellText(row: PageList['rows'][number], column: PageColumn): string {
  const cell = row[column] ?? '';
  if (columnKinds[column] === 'time' && cell !== '') return new Date(cell).toLocaleString('sv');
  return columnKinds[column] === 'address' ? decodeLetters(String(cell)) : String(cell);
}

async function show(service: Service, chosen: Chosen, columns: PageColumn[], flags: Flags): Promise<void> {
  const { crawl, listing, positions, total, urls } = chosen;
  const rows: PageList['rows'] = [];
  for (let at = 0; at < positions.length; at += MAX_ROWS_AT_ONCE) {
    const limit = Math.min(MAX_ROWS_AT_ONCE, positions.length - at);
    rows.push(...(await service.listPages({ crawl, listing, columns, offset: positions[at], limit })).rows);
  }
  const layout = columns.map((name) => ({
    name,
    alignsRight: ['number', 'size'].includes(columnKinds[name]),
    mayCut: columnKinds[name] === 'text',
  }));
  const cells = flags.json ? [] : rows.map((row) => columns.map((column) => cellText(row, column)));
  print(flags, { rows, total, urls }, cells.length > 0 ? textTable(layout, cells) : []);
  if (flags.json) return;
  const more = rows.length < total ? `; these are ${rows.length.toLocaleString('en')} of them (see --limit)` : '';
  tell(`${total.toLocaleString('en')} of ${count(urls, 'URL')}${more}.`);
}

async function write(service: Service, chosen: Chosen, columns: PageColumn[], { out, ...flags }: Flags): Promise<void> {
  const { crawl, listing, positions } = chosen;
  const format = flags.format ?? (out?.toLowerCase().endsWith('.csv') ? 'csv' : 'jsonl');
  const table = { listing, columns, positions };
  // Only the first request needs the rows, which may be many.
  const chunks = chunksOf((cursor) =>
    service.exportChunk({ crawl, what: 'urls', format, cursor, table: cursor === undefined ? table : {} }),
  );
  async function* pieces(): AsyncGenerator<string> {
    for await (const { text } of chunks) yield text;
  }
  if (out !== undefined) return saveUnlessInterrupted(pieces(), out);
  for await (const piece of pieces()) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
}

async function act({ service, subscribe }: Connection, chosen: Chosen, flags: Flags): Promise<void> {
  const { crawl, listing, positions } = chosen;
  if (positions.length > MAX_ACTION_ROWS)
    throw new CrawldeckError('too-many-rows', { rows: positions.length, max: MAX_ACTION_ROWS });
  const urls = await addressesOf(service, crawl, listing, positions);
  if (flags.block) {
    const answer = await service.importRules({ crawl, rules: blockRules(urls) });
    return print(flags, answer, [`Blocked ${count(answer.added, 'URL')}. "crawldeck undo" reverses it.`]);
  }
  const ended = nextEnd(subscribe);
  const answer = await service.fetchAgain({ crawl, urls });
  const { action, left, started } = answer;
  if (started) await Promise.race([ended, interruption().then(() => service.leaveCrawl({ crawl }))]);
  const waits = action.urls > 0 && !started && (await service.status({ crawl })).phase !== 'running';
  print(flags, answer, [
    `${started ? 'Asked again for' : 'Queued'} ${count(action.urls, 'URL')}.`,
    left > 0 && `Left out ${count(left, 'URL')}: blocked, or never fetched.`,
    waits && 'Go on with "crawldeck resume" to fetch them.',
  ]);
}

function listPages(text: string | undefined, flags: Flags): Promise<void> {
  const { preset, where = [], sort, offset = 0, out } = flags;
  const query: PageQuery = {
    text: text ?? '',
    filters: [...(preset ? pagePresets[preset] : []), ...where].map((typed) => readFilter(typed, '--where')),
    sort: sort === undefined ? undefined : readColumn(sort, '--sort'),
    descending: flags.reverse ?? false,
  };
  const [acts, writes] = [flags.block ?? flags.fetchAgain, flags.format !== undefined || out !== undefined];
  if (acts && query.text.trim() === '' && query.filters.length === 0 && flags.limit === undefined)
    throw new CrawldeckError('bad-input', { field: '--where', detail: 'an action needs a filter or a --limit' });
  if (out?.trim() === '') throw new CrawldeckError('bad-input', { field: '--out', detail: 'it is empty' });
  if (out !== undefined) refuseOwnFile(out);
  const named = flags.columns?.split(',').map((name) => readColumn(name, '--columns'));
  const used = [...(query.sort ? [query.sort] : []), ...query.filters.map(({ column }) => column)];
  const usual = [...used.filter((column) => !DEFAULT_COLUMNS.includes(column)), ...DEFAULT_COLUMNS];
  const columns = [...new Set(named ?? (writes || flags.json ? PageColumn.options : usual))];

  return withCrawl(flags, async (service, crawl, connection) => {
    const found = await service.listPages({ crawl, ...query, limit: 0 });
    const limit = flags.limit ?? (acts || writes || flags.json ? Infinity : DEFAULT_ROWS);
    const positions = Array.from({ length: Math.min(limit, found.total - offset) }, (_, at) => offset + at);
    const chosen = { ...found, crawl, positions };
    return acts ? act(connection, chosen, flags) : (writes ? write : show)(service, chosen, columns, flags);
  });
}

export function addPagesCommand(program: Command): void {
  define(program, 'pages [text]', 'list, sort and filter every URL, and export or act on those found', [
    'pages --sort inlinks --reverse',
    "pages --where status=4xx,5xx --where 'inlinks>0'",
    'pages /blog/ --preset no-description --columns url,title --out todo.csv',
    'pages --where status=5xx --fetch-again',
  ])
    .option('--where <filter>', `repeatable; as in ${FILTER_EXAMPLES}`, (one, all: string[] = []) => [...all, one])
    .addOption(new Option('--preset <name>', 'ready-made filters').choices(Object.keys(pagePresets)))
    .option('--sort <column>', 'smallest first (default: in order of discovery)')
    .option('--reverse', 'the other way round')
    .option('--columns <names>', `separated by commas: ${PageColumn.options.join(', ')}`)
    .option('--limit <n>', `default: ${DEFAULT_ROWS} for the plain table, else all`, wholeNumber)
    .option('--offset <n>', 'leave out the first rows', wholeNumber)
    .addOption(new Option('--format <format>', 'write it as an export').choices(['jsonl', 'csv']).conflicts('json'))
    .option('--out <file>', 'write it as an export, to this file', expandHome)
    .addOption(new Option('--block', 'block the rows found').conflicts(['fetchAgain', 'format', 'out']))
    .addOption(new Option('--fetch-again', 'fetch the rows found again').conflicts(['format', 'out']))
    .action(listPages);
}

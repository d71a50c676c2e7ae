import { Argument, Option, type Command } from 'commander';
import { once } from 'node:events';
import { Language } from '../../shared/codes/phrases.ts';
import type { Input, Service } from '../../shared/commands.ts';
import { chunksOf, ExportName, isFolder, isTable, type ExportChunk } from '../../shared/exports.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { expandHome } from '../util/home-path.ts';
import { refuseOwnFile } from '../util/own-files.ts';
import { saveFile } from '../util/save-file.ts';
import { saveFolder } from '../util/save-folder.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';

type Exportable = ExportName | 'blacklist';
type Piece = string | Buffer;

interface ExportFlags
  extends CommonOptions, Pick<Input<'exportChunk'>, 'format' | 'language' | 'site' | 'part' | 'markdown'> {
  out?: string;
}

const namesZip = (out: string | undefined): boolean => out === undefined || /\.zip$/i.test(out);

function chunksFor(service: Service, crawl: string, what: ExportName, flags: ExportFlags): AsyncGenerator<ExportChunk> {
  const { json, out, language, site, part, markdown } = flags;
  const format = flags.format ?? (!json && out?.toLowerCase().endsWith('.csv') ? 'csv' : 'jsonl');
  const zip = isFolder(what) && namesZip(out);
  return chunksOf((cursor) =>
    service.exportChunk({ crawl, what, format, language, site, part, markdown, zip, cursor }),
  );
}

async function* piecesOf(service: Service, crawl: string, what: Exportable, flags: ExportFlags): AsyncGenerator<Piece> {
  if (what === 'blacklist') return yield (await service.exportRules({ crawl })).text;
  for await (const { text, encoding } of chunksFor(service, crawl, what, flags))
    yield encoding ? Buffer.from(text, encoding) : text;
}

/** JSON Lines as one array, still a piece at a time. */
async function* asJsonArray(pieces: AsyncIterable<Piece>): AsyncGenerator<string> {
  let separator = '[';
  for await (const piece of pieces) {
    if (piece.length === 0) continue;
    yield separator + piece.toString().trimEnd().replaceAll('\n', ',\n');
    separator = ',\n';
  }
  yield separator === '[' ? '[]\n' : ']\n';
}

/** Ctrl+C leaves the file that was there, and no part of the new one. The process then ends as it would have. */
async function unlessInterrupted(save: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  const stop = (signal: NodeJS.Signals): void => {
    stopping.abort();
    process.kill(process.pid, signal);
  };
  for (const signal of signals) process.once(signal, stop);
  await save(stopping.signal);
  for (const signal of signals) process.off(signal, stop);
}

export const saveUnlessInterrupted = (pieces: AsyncGenerator<Piece>, file: string): Promise<void> =>
  unlessInterrupted((signal) => saveFile(file, pieces, signal));

function checkFlags(what: Exportable, { format, out, markdown }: ExportFlags): void {
  if (markdown && what !== 'pages')
    throw new CrawldeckError('bad-input', { field: '--markdown', detail: 'it goes only with `export pages`' });
  if (format !== undefined && !isTable(what))
    throw new CrawldeckError('bad-input', { field: '--format', detail: `${what} has a format of its own` });
  if (out?.trim() === '') throw new CrawldeckError('bad-input', { field: '--out', detail: 'it is empty' });
  if (out !== undefined) refuseOwnFile(out);
  if (isFolder(what) && out === undefined && process.stdout.isTTY)
    throw new CrawldeckError('bad-input', { field: '--out', detail: 'name a folder, or a file that ends in .zip' });
  const detail = `a ${what.toUpperCase()} file is not for a terminal, so name a file`;
  if ((what === 'warc' || what === 'wacz') && out === undefined && process.stdout.isTTY)
    throw new CrawldeckError('bad-input', { field: '--out', detail });
}

export function addExportCommand(program: Command): void {
  define(program, 'export', 'write out what the crawl holds', [
    'export urls > urls.jsonl',
    'export pages --format csv --out pages.csv',
    'export warc --out site.warc.gz',
    'export wacz --out site.wacz',
    'export pages --markdown > pages.jsonl',
    'export markdown --out site-as-markdown',
    'export site --out saved-site',
    'export report --out report.html',
    'export blacklist > rules.txt',
  ])
    .addArgument(new Argument('<what>').choices([...ExportName.options, 'blacklist']))
    .addOption(new Option('--format <format>', 'default: jsonl, or csv for --out FILE.csv').choices(['jsonl', 'csv']))
    .option(
      '--out <file>',
      'in place of standard output; for many files, a folder or FILE.zip; replaced only once the export is whole',
      expandHome,
    )
    .addOption(
      new Option('--language <language>', 'of the report and the findings (default: en)').choices(Language.options),
    )
    .option('--markdown', 'for pages: each row also has its content as Markdown')
    .option('--site <origin>', 'whose sitemap, where the crawl has several sites (default: the first)')
    .option('--part <n>', 'which sitemap, where the pages are too many for one', wholeNumber)
    .action((what: Exportable, flags: ExportFlags) => {
      checkFlags(what, flags);
      return withCrawl(flags, async (service, crawl) => {
        const { out } = flags;
        if (isFolder(what) && out !== undefined && !namesZip(out))
          return unlessInterrupted((signal) => saveFolder(out, what, chunksFor(service, crawl, what, flags), signal));
        const plain = piecesOf(service, crawl, what, flags);
        const pieces = flags.json && flags.format === undefined && isTable(what) ? asJsonArray(plain) : plain;
        if (flags.out !== undefined) return saveUnlessInterrupted(pieces, flags.out);
        for await (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
      });
    });
}

import { InvalidArgumentError, Option, type Command } from 'commander';
import type { ChangeEntry, ChangePeriod, DiffRow, SiteVisit } from '../../shared/changes.ts';
import { Language, localTime } from '../../shared/codes/phrases.ts';
import type { Service } from '../../shared/commands.ts';
import { chunksOf } from '../../shared/exports.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { changePhrases, fieldNames, foldNames, notesOf, textsOf } from '../../shared/text/changes.ts';
import { expandHome } from '../util/home-path.ts';
import { refuseOwnFile } from '../util/own-files.ts';
import { saveFile } from '../util/save-file.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { print, tell } from './output.ts';

const ENTRIES_AT_ONCE = 2000;
const LISTED_TEXTS = { new: 2, changed: 8, gone: 0 };
const MAX_TEXT_CHARS = 300;

interface ChangesOptions extends CommonOptions, ChangePeriod {
  unread?: boolean;
  folded?: boolean;
  markRead?: boolean;
  html?: string;
  language?: Language;
}

/** A date without a zone is in this computer's. */
export function sinceTime(text: string): number {
  const [, amount, unit] = /^(\d{1,5})([hdw])$/.exec(text.trim()) ?? [];
  if (amount) return Date.now() - Number(amount) * 3_600_000 * (unit === 'h' ? 1 : unit === 'd' ? 24 : 168);
  const [, year, month = '', day = '', time = '00:00'] =
    /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d:.+))?$/.exec(text.trim()) ?? [];
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const at = Date.parse(`${date}T${time}`);
  // Date.parse takes 30 February for 2 March.
  if (!Number.isNaN(at) && new Date(date).toISOString().startsWith(date)) return at;
  throw new InvalidArgumentError(
    'It must be a date such as 2026-03-01 or 2026-03-01T09:00, or an age such as 12h, 3d or 2w.',
  );
}

const shortened = (text: string): string => (text.length > MAX_TEXT_CHARS ? `${text.slice(0, MAX_TEXT_CHARS)}…` : text);

function entryLines(entry: ChangeEntry): string[] {
  const { change, title, url, fold } = entry;
  const texts = textsOf(entry, LISTED_TEXTS[change]);
  const more = change === 'changed' ? textsOf(entry, Infinity).length - texts.length : 0;
  const details = [
    ...(title ? [url] : []),
    ...(fold ? [`Folded: ${foldNames[fold].en}`] : []),
    ...notesOf(entry, 'en'),
    ...texts.map(({ side, text }) => `${side === 'before' ? '-' : '+'} ${shortened(text)}`),
    ...(more > 0 ? [`and ${more} more: see "crawldeck diff"`] : []),
  ];
  return [`${change.padEnd(8)}${title || url}`, ...details.map((line) => `        ${line}`)];
}

const visitLine = (one: SiteVisit): string =>
  `Visit ${one.visit}, ${localTime(one.startedAt, 'cli')}: ${one.new} new, ${one.changed} changed, ${one.gone} gone, ${one.folded} folded.`;

async function saveDigest(
  service: Service,
  crawl: string,
  file: string,
  { visit, since, language }: ChangesOptions,
): Promise<void> {
  async function* pieces(): AsyncGenerator<string> {
    const request = { crawl, what: 'changes', visit, since, language } as const;
    for await (const { text } of chunksOf((cursor) => service.exportChunk({ ...request, cursor }))) yield text;
  }
  await saveFile(file, pieces(), new AbortController().signal);
}

async function showChanges(service: Service, crawl: string, options: ChangesOptions): Promise<void> {
  const { visit, since, unread, folded, html } = options;
  const filter = { crawl, visit, since: since ?? (unread && visit === undefined ? 0 : undefined), unread, folded };
  const changes: ChangeEntry[] = [];
  for (let total = 1; changes.length < total;) {
    const page = await service.listChanges({ ...filter, offset: changes.length, limit: ENTRIES_AT_ONCE });
    changes.push(...page.changes);
    total = page.changes.length > 0 ? page.total : 0;
  }
  if (html !== undefined) await saveDigest(service, crawl, html, options);
  const visits = await service.listVisits({ crawl });
  const lines = visits.flatMap((one) => {
    const own = changes.filter((entry) => entry.visit === one.visit);
    return own.length > 0 ? [visitLine(one), ...own.flatMap(entryLines)] : [];
  });
  const none = folded ? 'Nothing was folded.' : changePhrases.nothing.en;
  print(
    options,
    { changes },
    lines.length > 0 ? lines : [visits.length > 0 ? none : `${changePhrases.noVisit.en} Run "crawldeck recrawl".`],
  );
  if (options.markRead) await service.markChangesRead({ crawl, ids: changes.map(({ id }) => id) });
}

/** As `git diff --word-diff` writes it. */
function diffLine({ spans, field, parts }: DiffRow, withParts: boolean): string[] {
  if (!spans.some(({ side }) => side)) return [];
  const text = spans
    .map(({ text: own, side }) => (side === 'before' ? `[-${own}-]` : side ? `{+${own}+}` : own))
    .join('');
  return [field ? `${fieldNames[field].en}: ${text}` : text, ...(withParts ? parts.map((part) => `    ${part}`) : [])];
}

export function addChangeCommands(program: Command): void {
  define(program, 'changes', 'what the latest recrawl, or all since a date, found new, changed or gone', [
    'changes',
    'changes --since 2026-03-01 --html digest.html',
    'changes --unread --mark-read',
  ])
    .option('--since <date>', 'a date, a date and time, or an age such as 3d', sinceTime)
    .addOption(new Option('--visit <n>', 'one recrawl; the first is 1').argParser(wholeNumber).conflicts('since'))
    .option('--unread', 'only what is not marked as read, of all visits')
    .option('--mark-read', 'mark what is listed as read')
    .option('--folded', 'list what was folded as noise, a copy, a list or the same edit')
    .addOption(
      new Option('--html <file>', 'also write a digest to pass on')
        .argParser(expandHome)
        .conflicts(['unread', 'folded']),
    )
    .addOption(new Option('--language <language>', 'of the digest (default: en)').choices(Language.options))
    .action((options: ChangesOptions) => {
      if (options.html?.trim() === '')
        throw new CrawldeckError('bad-input', { field: '--html', detail: 'it is empty' });
      if (options.html !== undefined) refuseOwnFile(options.html);
      return withCrawl(options, (service, crawl) => showChanges(service, crawl, options));
    });

  define(program, 'diff <url>', 'what differs between two stored versions of a page', [
    'diff https://example.org/fees',
    'diff https://example.org/fees --from 1 --to 4',
  ])
    .option('--from <n>', 'the earlier version; the oldest is 1 (default: the one before --to)', wholeNumber)
    .option('--to <n>', 'the later version (default: the latest)', wholeNumber)
    .option('--parts', "also print each line's parts, for --ignore-part and --watch-part")
    .action((url: string, options: CommonOptions & { from?: number; to?: number; parts?: boolean }) =>
      withCrawl(options, async (service, crawl) => {
        const versions = (await service.listVersions({ crawl, url })).toReversed();
        const [before, after] = (['from', 'to'] as const).map((name) => {
          const [number, detail] = [options[name], `the page has ${versions.length} stored`];
          if (number !== undefined && !versions[number - 1])
            throw new CrawldeckError('bad-input', { field: `--${name}`, detail });
          return number === undefined ? undefined : versions[number - 1]?.fetch;
        });
        const diff = await service.compareVersions({ crawl, url, before, after });
        const lines = diff.rows.flatMap((row) => diffLine(row, options.parts ?? false));
        if (!options.json)
          for (const [at, version] of versions.entries()) tell(`Version ${at + 1}: ${localTime(version.at, 'cli')}`);
        const none = diff.hasNoText ? 'There is no text to compare.' : 'The text is the same.';
        print(options, { versions, ...diff }, lines.length > 0 ? lines : [none]);
      }),
    );
}

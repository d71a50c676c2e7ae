import type { Command } from 'commander';
import type { Service } from '../../shared/commands.ts';
import { describeMissing, fetchableLists, type Completeness } from '../../shared/completeness.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { interruption, nextEnd, withCrawl, type Connection } from './connection.ts';
import { crawlOption } from './missed.ts';
import { count, EXIT, print, tell, type Lines } from './output.ts';

const LISTED_FILES = 50;
const MAX_PER_CALL = 5000;
/** A frame that is fetched in one round may have images of its own for the next. */
const MAX_ROUNDS = 5;
/** At the end of a crawl, a longer check is left to the operator. */
const MAX_CLOSING_CHECK_MS = 5000;

const summaryOf = ({ total, checkedPages, incompletePages }: Completeness): string =>
  total === 0
    ? `Nothing is missing from the ${count(checkedPages, 'saved page')}.`
    : `${count(total, 'file')} missing from ${incompletePages.toLocaleString('en')} of ${count(checkedPages, 'saved page')}.`;

/** For the end of a crawl that saves assets: it must not look whole unless it is. */
export async function completenessLines(service: Service, crawl: string, options: CommonOptions): Promise<string[]> {
  if ((await service.getSetup({ crawl })).settings.assets !== 'save') return [];
  const check = await service.checkCompleteness({ crawl, limit: 1, withinMs: MAX_CLOSING_CHECK_MS });
  const command = `crawldeck missing${crawlOption(options)}`;
  if (!check.done) return [`To check that the saved pages have all their files: ${command}`];
  return check.total === 0 ? [] : [`${summaryOf(check)} To list them: ${command}`];
}

/** Returns how many files were queued. */
async function fetchAll({ service, subscribe }: Connection, crawl: string): Promise<number> {
  const asked = new Set<string>();
  const interrupted = interruption().then(() => 'interrupted' as const);
  let total = 0;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = total;
    for (const list of await fetchableLists((slice) => service.checkCompleteness({ crawl, ...slice }))) {
      const addresses = list.filter(({ url }) => !asked.has(url) && asked.add(url));
      if (addresses.length === 0) continue;
      const ended = nextEnd(subscribe);
      const { queued, started } = await service.fetchMissing({ crawl, addresses });
      total += queued;
      if (started && (await Promise.race([ended, interrupted])) === 'interrupted') {
        await service.leaveCrawl({ crawl });
        process.exitCode = EXIT.interrupted;
        return total;
      }
    }
    if (total === before) break;
  }
  return total;
}

async function checkUpTo(service: Service, crawl: string, limit: number): Promise<Completeness> {
  const slice = (offset: number): Promise<Completeness> =>
    service.checkCompleteness({ crawl, offset, limit: Math.max(1, Math.min(limit - offset, MAX_PER_CALL)) });
  const check = await slice(0);
  for (let offset = MAX_PER_CALL; offset < Math.min(limit, check.total); offset += MAX_PER_CALL)
    check.missing.push(...(await slice(offset)).missing);
  return { ...check, missing: check.missing.slice(0, limit) };
}

function linesOf(check: Completeness): Lines {
  const { missing, total } = check;
  return [
    ...missing.flatMap((file) => [
      file.url,
      `  ${describeMissing(file, 'cli')}`,
      `  needed by ${file.page}${file.pages > 1 ? ` and ${count(file.pages - 1, 'other page')}` : ''}`,
    ]),
    total > missing.length && `and ${(total - missing.length).toLocaleString('en')} more`,
    summaryOf(check),
  ];
}

export function addCompletenessCommand(program: Command): void {
  define(program, 'missing', 'list the files that the saved pages need and lack', ['missing', 'missing --fetch'])
    .option('--fetch', 'first fetch those that can be fetched')
    .option('--limit <n>', `files listed (default: ${LISTED_FILES}, or all with --json)`, wholeNumber)
    .action((options: CommonOptions & { fetch?: boolean; limit?: number }) =>
      withCrawl(options, async (service, crawl, connection) => {
        const queued = options.fetch ? await fetchAll(connection, crawl) : undefined;
        const check = await checkUpTo(service, crawl, options.limit ?? (options.json ? Infinity : LISTED_FILES));
        const missing = check.missing.map((file) => ({ ...file, message: describeMissing(file, 'cli') }));
        print(options, { ...check, missing, queued }, [
          queued !== undefined && `Queued ${count(queued, 'file')}.`,
          ...linesOf(check),
        ]);
        if (check.fetchable === 0) return;
        const { phase } = await service.status({ crawl });
        const same = crawlOption(options);
        if (!options.fetch)
          tell(`To fetch ${count(check.fetchable, 'file')} of these: crawldeck missing --fetch${same}`);
        else if (phase === 'running') tell('The running crawl will fetch them.');
        else if (phase !== 'finished') tell(`The crawl is ${phase}. To fetch them: crawldeck resume${same}`);
      }),
    );
}

// `npm run bench:pages [-- --pages N --postgres]`: how long the Pages screen waits for a sort, a filter or a scroll.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { createService } from '../../main/service/service.ts';
import { Connection } from '../../main/store/sqlite/connection.ts';
import { serviceOver, type Input, type Service } from '../../shared/commands.ts';
import { pagePresets, readFilter } from '../../shared/page-filters.ts';
import { PageColumn } from '../../shared/pages.ts';
import { startPostgres } from '../../test/support/postgres.ts';
import { fillStatements, LINKS_PER_PAGE } from './fill.ts';

const MAX_ANSWER_MS = 300;

type Query = Omit<Input<'listPages'>, 'crawl'>;
interface Time {
  name: string;
  wallMs: number;
  cpuMs: number;
}

const { values } = parseArgs({
  options: { pages: { type: 'string', default: '100000' }, postgres: { type: 'boolean' } },
});
const library = mkdtempSync(join(tmpdir(), 'crawldeck-pages-'));
const postgres = values.postgres ? await startPostgres() : undefined;

async function withService<Result>(work: (service: Service) => Promise<Result>): Promise<Result> {
  const { dispatch, close } = createService({ library });
  return work(serviceOver(dispatch)).finally(close);
}

async function makeCrawl(service: Service): Promise<string> {
  const site = createServer((_, response) => response.end('One page.')).listen(0, '127.0.0.1');
  await once(site, 'listening');
  const roots = [`http://127.0.0.1:${(site.address() as AddressInfo).port}/`];
  const { id } = await service.createCrawl({
    roots,
    folder: postgres?.newStore(),
    settings: { delay: 0, sitemaps: 'off' },
  });
  while ((await service.status({ crawl: id })).phase !== 'finished') await sleep(100);
  site.close();
  return id;
}

const id = await withService(makeCrawl);
const crawl = postgres ? `${postgres.address}${new URL(id).search}` : id;
const filling = fillStatements(Number(values.pages)).join(';');
if (postgres) await postgres.query(`${filling}; ANALYZE`, crawl).then(() => postgres.query('VACUUM', crawl));
else {
  const db = new Connection(join(crawl, 'crawl.db'));
  db.exec(`PRAGMA cache_size = -400000; BEGIN; ${filling}; COMMIT`);
  db.close();
}

async function timed(name: string, work: () => Promise<unknown>): Promise<Time> {
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return { name, wallMs: Math.round(performance.now() - started), cpuMs: Math.round((user + system) / 1000) };
}

/** As the window does: the listing first, and then 200 rows with every column, at this share of the way down. */
async function show(service: Service, query: Query, share: number): Promise<void> {
  const { listing, total } = await service.listPages({ crawl, ...query, limit: 0 });
  await service.listPages({ crawl, listing, offset: Math.max(0, Math.round(total * share) - 200) });
}

const where = (...typed: string[]): Query => ({ filters: typed.map((each) => readFilter(each)) });
const sorts = PageColumn.options.map((sort): [string, Query] => [`sort ${sort}`, { sort }]);
const others: [string, Query][] = [
  ...PageColumn.options.map((sort): [string, Query] => [`sort ${sort}, descending`, { sort, descending: true }]),
  ...Object.entries(pagePresets).map(([name, typed]): [string, Query] => [name, { ...where(...typed), sort: 'url' }]),
  ...['e', 'otter', '공지', 'articles/3*-77', 'not there'].map((text): [string, Query] => [
    `text ${text}`,
    { text, sort: 'title' },
  ]),
  ...['status=4xx,5xx', 'bytes>100kb', 'date>=2020', 'description!~quartz', 'url:repeated'].map(
    (typed): [string, Query] => [typed, where(typed)],
  ),
];

function summary(times: Time[]): Record<string, string | number> {
  const by = (clock: 'wallMs' | 'cpuMs'): Time[] => times.toSorted((one, other) => one[clock] - other[clock]);
  const [wall, cpu, middle] = [by('wallMs'), by('cpuMs'), times.length >> 1];
  return {
    'median ms': wall[middle]!.wallMs,
    'worst ms': wall.at(-1)!.wallMs,
    'median CPU ms': cpu[middle]!.cpuMs,
    'worst CPU ms': cpu.at(-1)!.cpuMs,
    'most CPU': cpu.at(-1)!.name,
  };
}

/** In a service that has read nothing of the table yet. */
async function firstAnswer(service: Service, name: string, query: Query): Promise<Time[]> {
  await service.recentUrls({ crawl });
  return [await timed(name, () => show(service, query, 0))];
}

const firstText = await withService((service) => firstAnswer(service, 'text otter', { text: 'otter' }));
await withService(async (service) => {
  const first = await firstAnswer(service, 'all rows', {});
  const unprepared: Time[] = [];
  // The window does this by itself once it has opened on a crawl at rest.
  for (const [name, query] of sorts) unprepared.push(await timed(name, () => show(service, query, 0)));
  const prepared: Time[] = [];
  for (const [at, [name, query]] of [...others, ...sorts].entries())
    prepared.push(await timed(name, () => show(service, query, (at % 3) / 2)));

  console.log(
    `${values.pages} URLs, ${LINKS_PER_PAGE} links a page, ${postgres ? 'PostgreSQL (whose CPU is not counted)' : 'SQLite'}`,
  );
  console.table({
    'opening the screen': summary(first),
    'opening it with a text filter': summary(firstText),
    'first use of a column': summary(unprepared),
    'sort or filter': summary(prepared),
  });
  const totalMs = (clock: 'wallMs' | 'cpuMs'): number => unprepared.reduce((sum, time) => sum + time[clock], 0);
  console.log(`All columns are ready after ${totalMs('wallMs')} ms (${totalMs('cpuMs')} ms of CPU).`);
  console.log(unprepared.map(({ name, cpuMs }) => `${name.slice(5)} ${cpuMs}`).join(', '));
  if (prepared.some(({ wallMs }) => wallMs > MAX_ANSWER_MS)) process.exitCode = 1;
});
await postgres?.close();
rmSync(library, { recursive: true });

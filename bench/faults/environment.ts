import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageFile } from '../../main/util/package-files.ts';
import type { Status } from '../../shared/progress.ts';
import type { Random } from '../traps/random.ts';
import { until, type Trial } from './trial.ts';

const third = ({ shape }: Trial) => (shape.hosts * shape.pagesPerHost) / 3;

export async function undisturbed(trial: Trial) {
  await trial.start(trial.crawlArguments).succeeded();
  return [];
}

export async function clockJumps(trial: Trial) {
  const node = ['--require', packageFile('bench', 'faults', 'jumping-clock.cjs')];
  await trial.start([...trial.crawlArguments, '--delay', '40'], { node }).succeeded();
  const gaps = trial.web.origins.flatMap((_, host) =>
    trial.web.log
      .filter((request) => request.host === host)
      .map(({ at }, n, all) => at - (all[n - 20]?.at ?? -Infinity)),
  );
  // Over twenty requests, since a busy server may note two at once.
  return Math.min(...gaps) < 20 * 20 ? ['the delay was not kept'] : [];
}

/** The kernel refuses to let the crawl's files grow. It takes no privilege, unlike a small file system. */
export async function diskFills(trial: Trial) {
  const process = trial.start([...trial.crawlArguments, '--delay', '20']);
  const limitFiles = (bytes: number | string) =>
    execFileSync('prlimit', ['--pid', `${process.pid}`, `--fsize=${bytes}:`]);
  await trial.requests(third(trial), process);
  limitFiles(statSync(join(trial.data, 'crawl.db-wal')).size + 10_000);
  await until('word of the full disk', () => process.over || process.said.includes('is full'));

  const requests = trial.web.log.length;
  await sleep(2500);
  const { phase, problem } = await trial.ask<Status>('status');
  const faults = [
    ...(phase === 'paused' && problem?.code === 'waiting-for-room' ? [] : [`it was ${phase}: ${problem?.message}`]),
    ...(trial.web.log.length === requests ? [] : ['it went on fetching']),
  ];
  limitFiles('unlimited');
  await process.succeeded();
  return faults;
}

/** One request in eight meets a fault, but no page more often than it is retried. */
export async function serverMisbehaves(trial: Trial, random: Random) {
  const spoiled = new Map<string, number>();
  trial.web.interfere = (request, response) => {
    const url = `${request.headers.host}${request.url}`;
    if (!random.chance(1 / 8) || spoiled.get(url) === 2) return false;
    spoiled.set(url, (spoiled.get(url) ?? 0) + 1);
    const begin = (then?: () => void) =>
      response.writeHead(200, { 'content-type': 'text/html', 'content-length': 9000 }).write('<title>Half', then);
    const faults = [
      () => request.socket.resetAndDestroy(),
      () => request.socket.end(),
      () => begin(() => request.socket.resetAndDestroy()),
      () => begin(() => request.socket.end()),
      () => response.writeHead(random.pick([500, 502, 504])).end('Sorry'),
      () => (random.chance(0.3) ? response.writeHead(503, { 'retry-after': '1' }).end() : request.socket.end('junk')),
      () => (random.chance(0.3) ? random.chance(0.5) && begin() : request.socket.destroy()),
    ];
    random.pick(faults)();
    return true;
  };
  await undisturbed(trial);
  return spoiled.size > 0 ? [] : ['no answer was spoiled'];
}

export async function networkAway(trial: Trial, seconds: number) {
  const process = trial.start([...trial.crawlArguments, '--delay', '20']);
  await trial.requests(third(trial), process);
  await trial.web.close();
  await sleep(seconds * 1000);
  const { counts } = await trial.ask<Status>('status');
  await trial.web.listen();
  await process.succeeded();
  return counts.failed > 0 ? [`${counts.failed} pages were failed`] : [];
}

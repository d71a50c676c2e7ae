// `npx tsx test/released/record.ts CLI_JS OUT_FOLDER`: has a built release make the fixtures. See README.md.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { postgresFolder } from '../../scripts/system-packages.js';
import { serviceOver, type Service } from '../../shared/commands.ts';
import { fromReply } from '../../shared/problem.ts';
import { startPostgres } from '../support/postgres.ts';
import { answersOf } from './answers.ts';
import { EN, KO, LOGIN, serveReleasedSite } from './site.ts';

const [cliFile, out] = process.argv.slice(2) as [string, string];
assert(out, 'Usage: record.ts CLI_JS OUT_FOLDER');
const scratch = mkdtempSync(join(tmpdir(), 'crawldeck-record-'));

/** Keeps this machine's name out of the workers' log, and the site's made-up names from its name server. */
const ISOLATE = `data:text/javascript,
  import dns from 'node:dns/promises'; import module from 'node:module'; import os from 'node:os';
  os.hostname = () => 'worker'; dns.lookup = async () => []; module.syncBuiltinESMExports();`;

/** The release's command line, on one library and one crawl. */
function releaseOn(library: string, where: string[]) {
  function start(...args: string[]) {
    const child = spawn(process.execPath, ['--import', ISOLATE, cliFile, ...args, ...where], {
      env: { ...process.env, CRAWLDECK_HOME: library },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    return { child, exitCode: once(child, 'exit').then(([code]) => code) };
  }
  return {
    start,
    run: async (...args: string[]) => assert.equal(await start(...args).exitCode, 0, args.join(' ')),
    /** Through the gateway, which has every command. */
    async withService(work: (service: Service, crawl: string) => Promise<void>) {
      const { child, exitCode } = start('serve', '--port', '0');
      try {
        const { origin, search } = new URL(/http:\S+/.exec(String(await once(child.stdout, 'data')))![0]);
        const service = serviceOver(async (name, input) => {
          const response = await fetch(`${origin}/api/${name}${search}`, {
            method: 'POST',
            body: JSON.stringify(input),
          });
          return fromReply(await response.json());
        });
        await work(service, (await service.listCrawls({}))[0]!.id);
      } finally {
        child.kill('SIGINT');
        await exitCode;
      }
    },
  };
}

type Release = ReturnType<typeof releaseOn>;

/** Makes the crawl, and calls `save` with a fixture's folder at each of the two stages. */
async function makeCrawl({ run, start }: Release, save: (fixture: string) => Promise<void>) {
  const site = await serveReleasedSite(1);
  async function saveStage(stage: string) {
    // The proxy's port will be free again, and another program may take it.
    await run('set', '--proxy', 'none');
    mkdirSync(join(out, stage), { recursive: true });
    await save(join(out, stage));
  }

  const options = [
    ...['--name', 'Harbour', '--proxy', site.proxy, '--basic-auth', LOGIN, '--delay', '0', '--per-host', '1'],
    ...['--retries', '0', '--assets', 'save', '--render', 'auto', '--trap', 'barrenRun=12', '--trap', 'samples=2'],
  ];
  await run('crawl', `${EN}/`, `${KO}/`, ...options, '--max-pages', '1', '--quiet');
  await run('block', '*/ads/*', '--all', '--note', 'for all crawls');
  await run('hold', `${EN}/later/`);
  await run('allow', `${EN}/knots/`);
  await run('resume', '--max-pages', 'none', '--quiet');
  await run('block', `${EN}/shop/`, '--note', '가게');
  await run('erase', `${EN}/crew`);
  await run('not-spam', `${EN}/lighthouse`);
  site.edition = 2;
  // With rendering off from here on, the tests need no Electron.
  await run('recrawl', '--render', 'off', '--quiet');
  await saveStage('finished');

  Object.assign(site, { edition: 3, answersLeft: 6 });
  const { child, exitCode } = start('recrawl', '--proxy', site.proxy, '--quiet');
  while (site.answersLeft >= 0) await sleep(50);
  await sleep(2000);
  child.kill('SIGINT');
  assert.equal(await exitCode, 130);
  await saveStage('stopped');
  site.close();
}

const saveCompressed = (file: string, data: string | Buffer) =>
  writeFileSync(`${file}.gz`, gzipSync(data, { level: 9 }));

async function saveAnswers(file: string, service: Service, crawl: string) {
  saveCompressed(file, JSON.stringify(await answersOf(service, crawl, mkdtempSync(join(scratch, 'warc-'))), null, 1));
}

function recordFolder() {
  const library = join(scratch, 'library');
  const release = releaseOn(library, []);
  return makeCrawl(release, async (fixture) => {
    await release.withService(async (service, crawl) => {
      const window = { x: 10, y: 20, width: 1200, height: 800, maximized: false };
      await service.setPreferences({ language: 'ko', theme: 'dark', notifications: false, welcomed: true, window });
      await service.scheduleRecrawl({ crawl, everyHours: 168 });
      await saveAnswers(join(fixture, 'sqlite-answers.json'), service, crawl);
    });

    const [folder] = JSON.parse(readFileSync(join(library, 'library.json'), 'utf8')).crawls;
    const database = join(folder, 'crawl.db');
    assert(!statSync(join(library, `${database}-wal`), { throwIfNoEntry: false })?.size, 'The log holds changes.');
    cpSync(library, join(fixture, 'library'), { recursive: true, filter: (path) => !/\.lock$|crawl\.db/.test(path) });
    saveCompressed(join(fixture, 'library', database), readFileSync(join(library, database)));
  });
}

async function recordDatabase() {
  const postgres = await startPostgres();
  const release = releaseOn(join(scratch, 'other-library'), ['--store', postgres.address]);
  await makeCrawl(release, async (fixture) => {
    await release.withService((service, crawl) => saveAnswers(join(fixture, 'postgres-answers.json'), service, crawl));

    const options = ['--schema', 'crawldeck', '--no-owner', '--inserts', postgres.address];
    const dump = execFileSync(join(postgresFolder()!, 'pg_dump'), options, { encoding: 'utf8', maxBuffer: 2 ** 26 });
    // Without psql's own commands, any client can load it.
    saveCompressed(join(fixture, 'postgres.sql'), dump.replace(/^\\(un)?restrict .*\n/gm, ''));
  }).finally(postgres.close);
}

try {
  await Promise.all([recordFolder(), recordDatabase()]);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

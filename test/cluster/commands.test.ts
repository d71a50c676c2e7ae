import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { purposes } from '../../shared/settings.ts';
import { cli, cliJson } from '../support/cli.ts';
import { crawl, openService } from '../support/crawl.ts';
import { serveFaultySite } from '../support/faulty-site.ts';
import { scratchFolder } from '../support/folders.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { PASSWORD } from '../support/postgres.ts';
import { linksTo, page, plainText, redirectTo, serveSite } from '../support/site.ts';
import { SLOW } from './cluster.ts';

const postgres = ownPostgres();

const smallSite = () =>
  serveSite({
    '/robots.txt': plainText('User-agent: *\nDisallow: /private'),
    '/': linksTo('/walrus', '/copy', '/moved', '/missing', '/private', 'http://elsewhere.test/'),
    '/walrus': page('Walrus', 'The walrus is a large animal. 바다코끼리는 큰 동물입니다.', '/'),
    '/copy': page('Walrus', 'The walrus is a large animal. 바다코끼리는 큰 동물입니다.', '/'),
    '/moved': redirectTo('/target'),
    '/target': linksTo(),
  });

/** Two crawls of one site agree in every other column. */
function withoutResponseTimes(csv: string): string {
  const rows = Papa.parse<string[]>(csv, { skipEmptyLines: true }).data;
  const at = rows[0]!.indexOf('responseMs');
  return Papa.unparse(rows.map((row) => row.with(at, row[at]!.replace(/^\d+$/, 'TIME'))));
}

describe.skipIf(postgres.lacking)('with --store', SLOW, () => {
  test('an audit lists the planted faults', async () => {
    const { site, planted } = await serveFaultySite();
    const { run } = await crawl(site.url(), purposes.audit, { folder: postgres.newStore() });

    const { sections } = await run.report();

    expect(
      Object.fromEntries(sections.map(({ kind, findings }) => [kind, findings.map(({ url }) => url).sort()])),
    ).toEqual(planted);
  });

  test('every command answers as it does for a folder, and none shows the password', async () => {
    const site = await smallSite();
    const commands = [
      ['crawl', site.url(), '--delay', '50', '--per-host', '1'],
      ['search', 'walrus 동물'],
      ['search', 'walrsu'],
      ['why', site.url('/private')],
      ['block', site.url('/walrus')],
      ['rules'],
      ['search', 'walrus'],
      ['unblock', site.url('/walrus')],
      ['allow', '*/events/*'],
      ['retry'],
      ['resume'],
      ['recrawl'],
      ['hosts'],
      ['report'],
      ['export', 'links'],
      ['export', 'urls', '--format', 'csv'],
      ['export', 'sitemap'],
      ['erase', site.url('/target')],
      ['status'],
      ['erase', '--everything'],
      ['status'],
    ];
    async function answers(...where: string[]) {
      const all = [];
      for (const command of commands) {
        const { code, stderr, ...answer } = await cli(
          ...command,
          ...where,
          ...(/crawl|resume/.test(command[0]!) ? ['--quiet'] : []),
        );
        const stdout = command[1] === 'urls' ? withoutResponseTimes(answer.stdout) : answer.stdout;
        expect(stdout + stderr).not.toContain(PASSWORD);
        const text = (stdout + stderr).replaceAll(where[1]!.replace(`:${PASSWORD}`, ''), 'PLACE');
        all.push({
          command,
          code,
          text: text.replace(/\(\d\d:\d\d\)|\d{4}-\d\d-\d\dT[\d:.]+Z|\b\d{13}\b|(?<=recrawl of ).*[AP]M/g, 'TIME'),
        });
      }
      return all;
    }

    const [inFolder, inDatabase] = await Promise.all([
      answers('--data', scratchFolder()),
      answers('--store', postgres.newStore()),
    ]);

    expect(inDatabase).toEqual(inFolder);
    expect(inDatabase.map(({ code }) => code)).toEqual([...commands.slice(1).map(() => 0), 1]);
  });

  test('the password is in no file of the library, no table, no export and no event', async () => {
    const site = await smallSite();
    const folder = postgres.newStore();
    const { run, id, library, events, service } = await crawl(site.url(), {}, { folder, options: { schedules: true } });
    await run.block({ rule: 'elsewhere.test', reach: 'all' });

    const seen = [
      ...readdirSync(library).map((name) => readFileSync(join(library, name), 'utf8')),
      ...(await Promise.all((['log', 'urls', 'pages'] as const).map((what) => run.exportChunk({ what })))),
      ...[events, await service.listCrawls({}), await service.search({ query: 'walrus' }), await run.listRules()],
      ...[await postgres.query('SELECT * FROM crawl', folder), postgres.log()],
    ];

    expect(JSON.stringify(seen)).toContain(id);
    expect(JSON.stringify(seen)).not.toContain(PASSWORD);
    expect(await run.why({ url: 'http://elsewhere.test/' })).toMatchObject({ state: 'blocked' });
    const later = openService({ library }).service;
    expect(await later.listCrawls({})).toMatchObject([{ id, problem: { code: 'store-password' } }]);
    await later.openCrawl({ folder });
    expect(await later.listCrawls({})).toMatchObject([{ id, status: { phase: 'finished' } }]);
  });

  test('a wrong address, password or database is named as the cause', async () => {
    const gone = await serveSite({});
    await gone.close();
    const { address, port } = postgres;
    const cases = [
      [address.replace(`:${port}`, `:${gone.port}`), 1, /cannot be reached at postgres:\/\/crawler@127.*ECONNREFUSED/],
      [address.replace(PASSWORD, `${PASSWORD}x`), 1, /user name or password .* is wrong or missing/],
      [address.replace(`:${PASSWORD}`, ''), 1, /user name or password .* is wrong or missing/],
      [`${address}?sslmode=require`, 1, /^crawldeck: .*does not support SSL.*\n$/],
      [`${address}x`, 1, /no such database/],
      [address, 1, /There is no crawl in postgres:/],
      [address.replace(PASSWORD, `${PASSWORD}/#`), 2, /percent-encoded/],
      [address.replace('postgres:', 'mysql:'), 2, /must be given as postgres:/],
      [`${address}?crawl=Two Words`, 2, /crawl=NAME/],
    ] as const;

    for (const [store, code, message] of cases) {
      const answer = await cli('status', '--store', store);
      expect(answer).toMatchObject({ code, stderr: expect.stringMatching(message) });
      expect(answer.stderr).not.toContain(PASSWORD);
    }
    for (const misplaced of [['crawl', address], ['status', `--stor=${address}`], [address]])
      expect(await cli(...misplaced)).toMatchObject({ code: 2, stderr: expect.not.stringContaining(PASSWORD) });
    expect(await cli('worker')).toMatchObject({ code: 2, stderr: expect.stringContaining('--store') });
  });

  test('a login that fails for want of a password leaves no connection behind', async () => {
    const { service } = openService();
    const sockets = () => process.getActiveResourcesInfo().filter((kind) => kind === 'TCPSocketWrap').length;
    const before = sockets();

    const opening = service.openCrawl({ folder: postgres.address.replace(`:${PASSWORD}`, '') });

    await expect(opening).rejects.toMatchObject({ code: 'store-password' });
    await expect.poll(sockets, { timeout: 20_000 }).toBeLessThanOrEqual(before);
  });

  test("options in the address are added to ours, so the tables stay in the crawl's schema", async () => {
    const site = await smallSite();
    const store = postgres.newStore();

    const { status } = await crawl(site.url(), {}, { folder: `${store}&options=-c%20work_mem%3D8MB` });

    expect(await cliJson('status', '--store', store)).toMatchObject({ counts: { ...status.counts, indexed: 3 } });
  });

  test('a crawl is never replaced, and one of a newer format is left as it is', async () => {
    const site = await smallSite();
    const folder = postgres.newStore();
    await crawl(site.url(), {}, { folder });
    expect(await cli('crawl', site.url(), '--store', folder)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('resume'),
    });
    expect(await cliJson('worker', '--store', folder)).toMatchObject({ phase: 'finished' });

    await postgres.query('UPDATE format SET version = 99', folder);
    const before = await postgres.query('SELECT * FROM log', folder);

    for (const command of [['worker'], ['block', 'a.test'], ['erase', '--everything'], ['crawl', site.url()]])
      expect(await cli(...command, '--store', folder)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('newer Crawldeck'),
      });
    expect(await postgres.query('SELECT * FROM log', folder)).toEqual(before);
  });
});

// Each stored thing, as a later release might leave it. test/cli and test/cluster check the sentences that users see.
import { DatabaseSync } from '@photostructure/sqlite';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Service } from '../../shared/commands.ts';
import { openService } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { restoreDatabase, restoreLibrary } from './fixtures.ts';

const postgres = ownPostgres();
const REFUSED = { code: 'newer-format' };

function raiseVersion(file: string) {
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), version: 99 }));
}

const runSql = (sql: string) => (file: string) => {
  const database = new DatabaseSync(file);
  database.exec(`${sql}; PRAGMA wal_checkpoint(TRUNCATE)`);
  database.close();
};

type Write = (service: Service, crawl: string) => Promise<unknown>;

// None of these starts a crawl, so nothing is fetched even if one is not refused.
const block: Write = (service, crawl) => service.block({ crawl, rule: '*/knots/*' });
const blockForAll: Write = (service, crawl) => service.block({ crawl, rule: '*/knots/*', reach: 'all' });
const dropProxy: Write = (service, crawl) => service.changeSetup({ crawl, access: { proxy: null } });
const forget: Write = (service, crawl) => service.forgetCrawl({ crawl });
const setTheme: Write = (service) => service.setPreferences({ theme: 'light' });

test.for([
  ['library.json', 'library', 'library.json', raiseVersion, forget],
  ['preferences.json', 'library', 'preferences.json', raiseVersion, setTheme],
  ['blacklist.json', 'library', 'blacklist.json', raiseVersion, blockForAll],
  ['crawl.json', 'crawl', 'crawl.json', raiseVersion, block],
  ['access.json', 'crawl', 'access.json', raiseVersion, dropProxy],
  ['crawl.db', 'crawl', 'crawl.db', runSql('PRAGMA user_version = 99'), block],
  ['search index', 'crawl', 'crawl.db', runSql('UPDATE search_state SET analyser = 999'), block],
] as const)('a newer %s is refused and left untouched', async ([, folder, name, makeNewer, write]) => {
  const restored = restoreLibrary('finished');
  const file = join(restored[folder], name);
  makeNewer(file);
  const before = readFileSync(file);
  const { service, close } = openService({ library: restored.library });

  await expect(write(service, restored.crawl)).rejects.toMatchObject(REFUSED);

  await close();
  expect(readFileSync(file).equals(before)).toBe(true);
});

describe.skipIf(postgres.lacking)('in PostgreSQL', () => {
  async function everyRow(store: string) {
    const tables = await postgres.query("SELECT tablename FROM pg_tables WHERE schemaname = 'crawldeck'", store);
    const selects = tables.map(({ tablename }) => `SELECT t::text FROM ${tablename} t`);
    return postgres.query(`${selects.join(' UNION ALL ')} ORDER BY 1`, store);
  }

  test.for([
    ['schema', 'UPDATE format SET version = 99'],
    ['search index', 'UPDATE search_state SET analyser = 999'],
  ] as const)('a newer %s is refused and left untouched', async ([, sql]) => {
    const { library, crawl } = await restoreDatabase('finished', postgres);
    await postgres.query(sql, crawl);
    const before = await everyRow(crawl);
    const { service, close } = openService({ library });

    await expect(block(service, crawl)).rejects.toMatchObject(REFUSED);

    await close();
    expect(await everyRow(crawl)).toEqual(before);
  });
});

import { describe, expect, test } from 'vitest';
import { crawl, crawlOf, openService } from '../support/crawl.ts';
import { lacks } from '../support/needs.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { startPgBouncer } from '../support/pgbouncer.ts';
import { PASSWORD } from '../support/postgres.ts';
import { page, serveSite } from '../support/site.ts';

const postgres = ownPostgres();
const siteAbout = (animal: string) => serveSite({ '/': page(animal, `The ${animal} lives by the sea.`) });
const publicTables = () => postgres.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");

describe.skipIf(postgres.lacking || lacks('pgbouncer'))('behind PgBouncer', () => {
  test.each<Record<string, string>>([{}, { ignore_startup_parameters: 'options' }])(
    'in session mode, crawls stay apart: %o',
    async (more) => {
      const through = await startPgBouncer(postgres, { pool_mode: 'session', ...more });
      const [walruses, otters] = [await siteAbout('walrus'), await siteAbout('otter')];

      const first = await crawl(walruses.url(), {}, { folder: through(postgres.newStore()) });
      const second = await crawl(otters.url(), {}, { folder: through(postgres.newStore()) });

      expect([await first.find('sea'), await second.find('sea')]).toEqual([[walruses.url()], [otters.url()]]);
      expect((await first.run.block({ rule: walruses.url() })).total).toBe(1);
      expect(await publicTables()).toEqual([]);
    },
  );

  test('transaction mode, a wrong password and a wrong database are each named', async () => {
    const store = (await startPgBouncer(postgres, { pool_mode: 'transaction' }))(postgres.newStore());
    const roots = [(await siteAbout('walrus')).url()];
    const codeFor = (folder: string) =>
      openService()
        .service.createCrawl({ roots, folder })
        .catch(({ code }) => code);

    expect(await codeFor(store)).toBe('store-pooled');
    expect(await codeFor(store.replace(PASSWORD, 'wrong'))).toBe('store-password');
    expect(await codeFor(store.replace('/postgres?', '/absent?'))).toMatch(/^(no-database|store-password)$/);
  });

  test('a crawl whose tables release 0.1.0 put into public is still found, and by no other name', async () => {
    await postgres.query('CREATE DATABASE mixed');
    const folder = `${postgres.address.replace(/postgres$/, 'mixed')}?crawl=old`;
    const site = await siteAbout('walrus');
    await (await crawl(site.url(), {}, { folder })).close();
    await postgres.query(
      'DROP SCHEMA public; ALTER SCHEMA crawldeck_old RENAME TO public; CREATE SCHEMA crawldeck_old',
      folder,
    );
    const opened = openService();

    const { id } = await opened.service.openCrawl({ folder });

    expect(await crawlOf(opened, id).find('sea')).toEqual([site.url()]);
    await expect(opened.service.openCrawl({ folder: `${folder}er` })).rejects.toMatchObject({ code: 'no-crawl' });
  });
});

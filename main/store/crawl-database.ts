import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { CrawldeckError } from '../../shared/problem.ts';
import type { SavedRule } from '../../shared/rules.ts';
import { Access } from '../../shared/settings.ts';
import { validationFacts } from '../../shared/validation.ts';
import { CrawlConfig, RuleList } from '../model/crawl-config.ts';
import { MAX_COOKIE_SITES, SavedCookies } from '../model/saved-cookies.ts';
import type { CrawlLocation, WriteLock } from './crawl-location.ts';
import type { LiveWorker, SessionSetup, WorkerReport, WorkerSession } from './interfaces/cluster.ts';
import type { Store, StoreReader } from './interfaces/store.ts';
import type { StoreAddress } from './postgres/address.ts';
import { PostgresSession } from './postgres/cluster/session.ts';
import { postgresReader, postgresStore } from './postgres/crawl/postgres-store.ts';
import { Database } from './postgres/database.ts';
import { withLock } from './postgres/locks.ts';
import { checkFormat, createSchema, prepareToWrite } from './postgres/setup.ts';
import { WriteQueue } from './postgres/write-queue.ts';
import { fromJson } from './sql/fragments.ts';

const ACKNOWLEDGEMENT_POLL_MS = 20;

type Column = 'config' | 'access' | 'shared_rules';

/** One crawl's schema in a PostgreSQL database. Any number of processes work on it at once. */
export class CrawlDatabase implements CrawlLocation {
  readonly id: string;
  readonly configName: string;
  private readonly db: Database;

  constructor(readonly address: StoreAddress) {
    this.id = this.configName = address.id;
    this.db = new Database(address, { connections: 2, prepared: false });
  }

  async holdsCrawl(): Promise<boolean> {
    return (await this.db.sql.get("SELECT WHERE to_regclass('format') IS NOT NULL")) !== undefined;
  }

  create(config: CrawlConfig, access: Access, sharedRules: SavedRule[]): Promise<void> {
    return createSchema(this.db, { config, access, sharedRules });
  }

  async remove(): Promise<void> {
    await checkFormat(this.db);
    await this.db.sql.exec(`DROP SCHEMA ${this.address.schema} CASCADE`);
  }

  async configStamp(): Promise<string> {
    return String((await this.db.sql.get<{ revision: number }>('SELECT revision FROM crawl'))?.revision);
  }

  storeStamp(): Promise<string> {
    return checkFormat(this.db);
  }

  readConfig(): Promise<CrawlConfig> {
    return this.read('config', CrawlConfig);
  }

  writeConfig(config: CrawlConfig): Promise<void> {
    return this.write('config', config);
  }

  readAccess(): Promise<Access> {
    return this.read('access', Access);
  }

  writeAccess(access: Access): Promise<void> {
    return this.write('access', access);
  }

  async readCookies(site?: string): Promise<SavedCookies[]> {
    const rows = await this.db.sql.all<{ saved: string }>(
      'SELECT saved FROM site_cookies WHERE site = coalesce(?, site) LIMIT ?',
      site ?? null,
      MAX_COOKIE_SITES,
    );
    return rows.map(({ saved }) => SavedCookies.parse(JSON.parse(saved)));
  }

  async writeCookies(changed: SavedCookies[]): Promise<void> {
    const upsert = 'INSERT INTO site_cookies VALUES (?, ?) ON CONFLICT (site) DO UPDATE SET saved = excluded.saved';
    for (const saved of changed) {
      if (saved.cookies.length === 0) await this.db.sql.run('DELETE FROM site_cookies WHERE site = ?', saved.site);
      else await this.db.sql.run(upsert, saved.site, JSON.stringify(saved));
    }
  }

  async readReportCache(): Promise<Uint8Array[]> {
    return (await this.db.sql.all<{ part: Uint8Array }>('SELECT part FROM report_cache')).map(({ part }) => part);
  }

  /** Each part is of use by itself, so they need no transaction. */
  async writeReportCache(parts: Uint8Array[]): Promise<void> {
    await this.db.sql.run('DELETE FROM report_cache');
    for (const [position, part] of parts.entries())
      await this.db.sql.run('INSERT INTO report_cache VALUES (?, ?) ON CONFLICT DO NOTHING', position, part);
  }

  /** Each machine has a library of its own, but all workers must follow the same rules, so the crawl keeps a copy. */
  readSharedRules(): Promise<SavedRule[]> {
    return this.read('shared_rules', RuleList);
  }

  async changeSharedRules(change: (rules: SavedRule[]) => SavedRule[]): Promise<void> {
    await this.exclusively('settings', async () => this.write('shared_rules', change(await this.readSharedRules())));
    await this.waitForWorkers();
  }

  /** Any number of processes may write, so nobody has to forward commands to another. */
  lock(): WriteLock {
    return { release: () => undefined };
  }

  isLocked(): boolean {
    return false;
  }

  readWriterAddress(): null {
    return null;
  }

  exclusively<Result>(what: 'settings' | 'rows', work: () => Promise<Result>): Promise<Result> {
    return withLock(this.db, what, work);
  }

  /** Raises the revision, which makes every worker read the crawl's state again. */
  async notifyWorkers(): Promise<void> {
    await this.db.sql.run("UPDATE crawl SET revision = revision + 1 RETURNING pg_notify(?, '')", this.address.schema);
  }

  /** A worker that does not answer is waited for until its session expires, after which it can fetch nothing. */
  async waitForWorkers(): Promise<void> {
    const revision = await this.configStamp();
    while (!(await this.isAcknowledged(revision))) await sleep(ACKNOWLEDGEMENT_POLL_MS);
  }

  /** Whether every live worker has acknowledged `revision`, which is a `configStamp`. */
  async isAcknowledged(revision: string): Promise<boolean> {
    return !(await this.db.sql.get('SELECT FROM workers WHERE acknowledged < ? AND expires_at > now()', revision));
  }

  async workers(): Promise<LiveWorker[]> {
    const rows = await this.db.sql.all<Omit<LiveWorker, 'report'> & { report: string | null }>(
      `SELECT id, name, round(extract(epoch FROM joined_at) * 1000) AS "joinedAt", report FROM workers
       WHERE expires_at > now() ORDER BY joined_at`,
    );
    return rows.map((row) => ({ ...row, report: fromJson<WorkerReport>(row.report) }));
  }

  async openSession(setup: SessionSetup): Promise<WorkerSession> {
    await checkFormat(this.db);
    return PostgresSession.take(this.address, setup);
  }

  openReader(): StoreReader {
    return postgresReader(this.db);
  }

  async openStore(): Promise<Store> {
    await prepareToWrite(this.db);
    return postgresStore(this.db, new WriteQueue(new Database(this.address, { connections: 1, prepared: true }), null));
  }

  /** `Database` has explained its errors already. */
  explain(error: unknown): unknown {
    return error;
  }

  async diskUsage(): Promise<{ folderBytes: number; freeDiskBytes: null }> {
    const size = await this.db.sql.get<{ bytes: number }>(
      "SELECT sum(pg_total_relation_size(oid)) AS bytes FROM pg_class WHERE relnamespace = ?::regnamespace AND relkind = 'r'",
      this.address.schema,
    );
    return { folderBytes: size?.bytes ?? 0, freeDiskBytes: null };
  }

  close(): Promise<void> {
    return this.db.close();
  }

  private async read<Value>(column: Column, schema: z.ZodType<Value>): Promise<Value> {
    await checkFormat(this.db);
    const row = await this.db.sql.get<{ value: string }>(`SELECT ${column} AS value FROM crawl`);
    const { data, error } = schema.safeParse(fromJson(row?.value ?? null));
    if (!error) return data;
    throw new CrawldeckError('file-damaged', { ...validationFacts(error), cause: 'bad-input', file: this.id });
  }

  private async write(column: Column, value: unknown): Promise<void> {
    await this.db.sql.run(
      `UPDATE crawl SET ${column} = ?, revision = revision + 1 RETURNING pg_notify(?, '')`,
      ...[JSON.stringify(value), this.address.schema],
    );
  }
}

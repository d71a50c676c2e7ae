import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { CrawldeckError } from '../../shared/problem.ts';
import type { SavedRule } from '../../shared/rules.ts';
import { Access } from '../../shared/settings.ts';
import { CrawlConfig, RuleList } from '../model/crawl-config.ts';
import type { LiveWorker, SessionSetup, WorkerReport, WorkerSession } from './cluster.ts';
import type { CrawlHome } from './crawl-home.ts';
import type { StoreAddress } from './postgres/address.ts';
import { Database } from './postgres/database.ts';
import { underLock } from './postgres/locks.ts';
import { postgresReader, postgresStore } from './postgres/postgres-store.ts';
import { PostgresSeat } from './postgres/seat.ts';
import { checkFormat, createSchema, prepareToWrite } from './postgres/setup.ts';
import { Writes } from './postgres/writes.ts';
import { fromJson } from './sql/fragments.ts';
import type { Store, StoreReader } from './store.ts';

const ACKNOWLEDGEMENT_POLL_MS = 20;

type Column = 'config' | 'access' | 'shared_rules';

/** One crawl's schema in a PostgreSQL database. Any number of processes work on it at once. */
export class CrawlDatabase implements CrawlHome {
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
    return createSchema(this.db, [config, access, sharedRules]);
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

  /** Every machine has a list of its own, and all workers must go by one: the crawl keeps a copy. */
  readSharedRules(): Promise<SavedRule[]> {
    return this.read('shared_rules', RuleList);
  }

  async changeSharedRules(change: (rules: SavedRule[]) => SavedRule[]): Promise<void> {
    await this.exclusively('settings', async () => this.write('shared_rules', change(await this.readSharedRules())));
    await this.inForce();
  }

  exclusively<Result>(what: 'settings' | 'rows', work: () => Promise<Result>): Promise<Result> {
    return underLock(this.db, what, work);
  }

  /** Makes every worker look at its orders again. */
  async announce(): Promise<void> {
    await this.db.sql.run("UPDATE crawl SET revision = revision + 1 RETURNING pg_notify(?, '')", this.address.schema);
  }

  /** A worker that does not answer is waited for until its leases have run out, after which it can fetch nothing. */
  async inForce(): Promise<void> {
    const revision = await this.configStamp();
    while (!(await this.isAcknowledged(revision))) await sleep(ACKNOWLEDGEMENT_POLL_MS);
  }

  /** By every live worker. `revision` is a `configStamp`. */
  async isAcknowledged(revision: string): Promise<boolean> {
    return !(await this.db.sql.get('SELECT FROM workers WHERE acknowledged < ? AND expires_at > now()', revision));
  }

  /** Oldest first. */
  async workers(): Promise<LiveWorker[]> {
    const rows = await this.db.sql.all<Omit<LiveWorker, 'report'> & { report: string | null }>(
      `SELECT id, name, round(extract(epoch FROM joined_at) * 1000) AS joinedAt, report FROM workers
       WHERE expires_at > now() ORDER BY joined_at`,
    );
    return rows.map((row) => ({ ...row, report: fromJson<WorkerReport>(row.report) }));
  }

  async takeSeat(setup: SessionSetup): Promise<WorkerSession> {
    await checkFormat(this.db);
    return PostgresSeat.take(this.address, setup);
  }

  openReader(): StoreReader {
    return postgresReader(this.db);
  }

  async openStore(): Promise<Store> {
    await prepareToWrite(this.db);
    return postgresStore(this.db, new Writes(new Database(this.address, { connections: 1, prepared: true }), null));
  }

  /** The connections have named the cause already. */
  explain(error: unknown): unknown {
    return error;
  }

  async bytes(): Promise<number> {
    const size = await this.db.sql.get<{ bytes: number }>(
      "SELECT sum(pg_total_relation_size(oid)) AS bytes FROM pg_class WHERE relnamespace = ?::regnamespace AND relkind = 'r'",
      this.address.schema,
    );
    return size?.bytes ?? 0;
  }

  close(): Promise<void> {
    return this.db.close();
  }

  private async read<Value>(column: Column, schema: z.ZodType<Value>): Promise<Value> {
    await checkFormat(this.db);
    const row = await this.db.sql.get<{ value: string }>(`SELECT ${column} AS value FROM crawl`);
    const { data, error } = schema.safeParse(fromJson(row?.value ?? null));
    if (!error) return data;
    throw new CrawldeckError('file-damaged', { file: this.id, detail: z.prettifyError(error).replace(/\s+/g, ' ') });
  }

  private async write(column: Column, value: unknown): Promise<void> {
    await this.db.sql.run(
      `UPDATE crawl SET ${column} = ?, revision = revision + 1 RETURNING pg_notify(?, '')`,
      ...[JSON.stringify(value), this.address.schema],
    );
  }
}

import { SUMMED_NOTES } from '../../../model/records.ts';
import { SMALL_NOTES } from '../../sql/fragments.ts';
import { randomUUID } from 'node:crypto';
import type { Batch } from '../../../model/batch.ts';
import { blankNotes, type Notes } from '../../../model/records.ts';
import type {
  BusyHost,
  ClusterState,
  Lease,
  Limits,
  SessionSetup,
  WorkerReport,
  WorkerSession,
} from '../../interfaces/cluster.ts';
import type { Store } from '../../interfaces/store.ts';
import type { StoreAddress } from '../address.ts';
import { Database, type Sql } from '../database.ts';
import { asTable } from '../dialect.ts';
import { Heartbeat } from './heartbeat.ts';
import * as leases from './leases.ts';
import { postgresStore } from '../crawl/postgres-store.ts';
import { writeRecords } from '../crawl/record-writer.ts';
import { takeLock, withLock } from '../locks.ts';
import { WriteQueue, type Fence } from '../write-queue.ts';

export class PostgresSession implements WorkerSession, Fence {
  readonly id = randomUUID();
  readonly store: Store;
  readonly claimable = new Set<string>();
  report: () => WorkerReport | null = () => null;
  limits: Limits = { maxDepth: null, maxPages: null, maxPagesPerHost: null };
  private readonly db: Database;
  private readonly writes: WriteQueue;
  private readonly heartbeat: Heartbeat;
  private readonly epochs = new Map<string, number>();
  private idle = false;
  private readonly committedSums: Record<keyof typeof SUMMED_NOTES, number> = { ...SUMMED_NOTES };

  static async take(address: StoreAddress, setup: SessionSetup): Promise<WorkerSession> {
    const session = new PostgresSession(address, setup);
    await session.heartbeat.start().catch((error: Error) => {
      throw session.heartbeat.lose(error);
    });
    return session;
  }

  private constructor(address: StoreAddress, setup: SessionSetup) {
    this.db = new Database(address, { connections: 4, prepared: true, name: leases.WORKER_CONNECTION + this.id });
    this.writes = new WriteQueue(this.db, this);
    this.heartbeat = new Heartbeat(this.db, this.id, setup, () => this.report());
    const store = postgresStore(this.db, this.writes);
    this.store = { ...store, commit: (batch) => store.commit(this.withLinksBackIncrease(batch)) };
  }

  get lost(): Error | null {
    return this.heartbeat.lost;
  }

  epochOf(host: string): number | undefined {
    return this.claimable.has(host) ? this.epochs.get(host) : undefined;
  }

  async check(sql: Sql, urlIds: number[]): Promise<void> {
    const rows = await sql.all<{ host: string | null; epoch: number | null }>(
      `SELECT name AS host, epoch FROM (SELECT id FROM workers WHERE id = ? AND expires_at > now() FOR KEY SHARE) w
       LEFT JOIN LATERAL (
         SELECT name, epoch FROM urls u JOIN hosts h ON h.id = u.host_id
         LEFT JOIN leases l ON l.host_id = h.id AND worker_id = w.id WHERE u.id = ANY (?)) held ON true`,
      ...[this.id, urlIds],
    );
    const holds = rows.length > 0 && rows.every(({ host, epoch }) => host === null || epoch === this.epochs.get(host));
    if (!holds) throw this.heartbeat.lose();
  }

  async readState(): Promise<ClusterState> {
    const row = await this.db.sql.get<{ revision: number; notes: string | null; workers: string | null }>(
      `SELECT revision, (SELECT json_object_agg(name, value::json) FROM ${SMALL_NOTES}) AS notes,
              (SELECT json_agg(w) FROM (SELECT id, acknowledged FROM workers WHERE expires_at > now()) w) AS workers FROM crawl`,
    );
    return {
      revision: row?.revision ?? 0,
      notes: { ...blankNotes, ...(JSON.parse(row?.notes ?? '{}') as Partial<Notes>) },
      workers: JSON.parse(row?.workers ?? '[]') as ClusterState['workers'],
    };
  }

  /** Waits first for the writes that were decided under the earlier rules. */
  async acknowledge(revision: number): Promise<void> {
    await this.writes.drained();
    await this.db.sql.run('UPDATE workers SET acknowledged = ? WHERE id = ?', revision, this.id);
  }

  async evictExpiredWorkers(): Promise<void> {
    if (!(await this.db.sql.get('SELECT FROM workers WHERE expires_at <= now()'))) return;
    await this.writes.transaction(async (sql) => {
      const evicted = await leases.evictExpiredWorkers(sql);
      await writeRecords(sql, { log: evicted.map((facts) => ({ kind: 'crawl', code: 'worker-lost', facts })) });
    });
  }

  busyHosts(): Promise<BusyHost[]> {
    return leases.busyHosts(this.db.sql, this.limits);
  }

  async acquire(hosts: string[], limit: number): Promise<Lease[]> {
    const taken = await this.writes.transaction((sql) => leases.acquireLeases(sql, this.id, hosts, limit));
    for (const { host, epoch } of taken) this.epochs.set(host, epoch);
    return taken;
  }

  async saveBackoffs(waits: [string, number][]): Promise<void> {
    if (waits.length === 0) return;
    const rows = asTable(waits, { host: ['text', ([host]) => host], ms: ['float8', ([, ms]) => ms] });
    await this.writes.transaction((sql) =>
      sql.run(
        `UPDATE leases SET rest_until = now() + ms * interval '1 millisecond' FROM ${rows.sql} JOIN hosts ON name = host
         WHERE host_id = id AND worker_id = ?`,
        ...[...rows.values, this.id],
      ),
    );
  }

  async release(hosts: string[]): Promise<void> {
    await this.writes.transaction((sql) => leases.releaseLeases(sql, this.id, hosts));
    for (const host of hosts) this.epochs.delete(host);
  }

  async setIdle(idle: boolean): Promise<void> {
    if (idle !== this.idle) await this.db.sql.run('UPDATE workers SET idle = ? WHERE id = ?', idle, this.id);
    this.idle = idle;
  }

  async endIfDone(end: () => Promise<void>): Promise<void> {
    if (!(await this.isDone())) return;
    const rows = await takeLock(this.db, 'rows', false);
    try {
      if (rows) await withLock(this.db, 'settings', async () => (await this.isDone()) && end());
    } finally {
      await rows?.release();
    }
  }

  async leave(): Promise<void> {
    try {
      if (!this.lost) await this.writes.transaction((sql) => leases.removeWorker(sql, this.id));
    } finally {
      this.heartbeat.lose();
      await this.store.close();
    }
  }

  /** One statement, so one snapshot. No work is missed: workers are busy before they claim, idle after they commit. */
  private async isDone(): Promise<boolean> {
    const done = await this.db.sql.get(
      `SELECT WHERE NOT EXISTS (SELECT FROM workers WHERE NOT idle OR acknowledged < (SELECT revision FROM crawl))
       AND NOT EXISTS (${leases.BUSY_HOSTS})`,
      ...leases.limitValues(this.limits),
    );
    return done !== undefined;
  }

  /** The engine commits its running total, and the database adds what it is sent, so only the increase is sent. */
  private withLinksBackIncrease(batch: Batch): Batch {
    if (!batch.notes) return batch;
    const notes = { ...batch.notes };
    for (const name of Object.keys(SUMMED_NOTES) as (keyof typeof SUMMED_NOTES)[]) {
      const total = notes[name];
      if (total !== undefined) [notes[name], this.committedSums[name]] = [total - this.committedSums[name], total];
    }
    return { ...batch, notes };
  }
}

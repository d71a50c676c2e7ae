import { CrawldeckError, messageOf } from '../../../shared/problem.ts';
import type { SessionSetup, WorkerReport } from '../cluster.ts';
import { toJson } from '../sql/fragments.ts';
import type { Database } from './database.ts';

const LONGEST_BEAT_MS = 1000;
/** A worker stops this much sooner than the others may take over, which allows for clocks that run apart. */
const TRUSTED_SHARE = 0.9;
const EXPIRY = "now() + ? * interval '1 millisecond'";

/** Keeps a worker's row alive and listens for orders, on a connection that nothing else can hold up. */
export class Heartbeat {
  private reason: Error | null = null;
  /** By both clocks: the steady one stands still while a computer sleeps, and the other can be set back. */
  private renewedAt = { steady: performance.now(), wall: Date.now() };
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly db: Database,
    private readonly id: string,
    private readonly setup: SessionSetup,
    private readonly report: () => WorkerReport | null,
  ) {}

  get lost(): Error | null {
    const silentMs = Math.max(performance.now() - this.renewedAt.steady, Date.now() - this.renewedAt.wall);
    if (this.timer && silentMs > this.setup.lease * TRUSTED_SHARE) this.lose();
    return this.reason;
  }

  async start(): Promise<void> {
    const { db, id, setup } = this;
    const { client, sql } = await db.line();
    client.on('notification', () => setup.onOrders());
    client.on('error', (error) =>
      this.lose(new CrawldeckError('store-unreachable', { store: db.address.id, detail: messageOf(error) })),
    );
    await sql.exec(`LISTEN ${db.address.schema}`);
    await sql.run('UPDATE workers SET expires_at = now() WHERE id = ?', setup.replaces);
    await this.renew(() =>
      sql.run(`INSERT INTO workers (id, name, expires_at) VALUES (?, ?, ${EXPIRY})`, id, setup.name, setup.lease),
    );
    const beat = (): Promise<number> =>
      sql.run(
        `UPDATE workers SET expires_at = ${EXPIRY}, report = ? WHERE id = ? AND expires_at > now()`,
        ...[setup.lease, toJson(this.report()), id],
      );
    let beating = false;
    this.timer = setInterval(
      () => {
        if (this.lost || beating) return;
        beating = true;
        this.renew(beat).then(
          () => (beating = false),
          (error: Error) => this.lose(error),
        );
      },
      Math.min(LONGEST_BEAT_MS, setup.lease / 8),
    );
  }

  /** Ends every connection of the worker. Returns why it was lost first. */
  lose(reason: Error = new CrawldeckError('lease-lost')): Error {
    if (this.reason) return this.reason;
    this.reason = reason;
    clearInterval(this.timer);
    this.db.sever(reason);
    this.setup.onLost();
    return reason;
  }

  private async renew(write: () => Promise<number>): Promise<void> {
    const askedAt = { steady: performance.now(), wall: Date.now() };
    if ((await write()) === 0) throw this.lose();
    this.renewedAt = askedAt;
  }
}

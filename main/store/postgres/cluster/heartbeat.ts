import { CrawldeckError, messageOf } from '../../../../shared/problem.ts';
import type { SessionSetup, WorkerReport } from '../../interfaces/cluster.ts';
import { toJson } from '../../sql/fragments.ts';
import type { Database } from '../database.ts';

const MAX_BEAT_INTERVAL_MS = 1000;
/** A worker trusts only this share of its lease, so that it stops before others take over even if the clocks drift. */
const TRUSTED_SHARE = 0.9;
const EXPIRY = "now() + ? * interval '1 millisecond'";

/** Keeps a worker's row alive and listens for notifications, on a connection that nothing else can hold up. */
export class Heartbeat {
  private reason: Error | null = null;
  /** By both clocks: the monotonic one stands still while the computer sleeps, and the wall clock can be set back. */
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
    const { client, sql } = await db.connect();
    client.on('notification', () => setup.onStateChanged());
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
      Math.min(MAX_BEAT_INTERVAL_MS, setup.lease / 8),
    );
  }

  /** Ends the session and all its connections. Returns the reason, or an earlier one if it was lost already. */
  lose(reason: Error = new CrawldeckError('lease-lost')): Error {
    if (this.reason) return this.reason;
    this.reason = reason;
    clearInterval(this.timer);
    this.db.abort(reason);
    this.setup.onLost();
    return reason;
  }

  private async renew(write: () => Promise<number>): Promise<void> {
    const askedAt = { steady: performance.now(), wall: Date.now() };
    if ((await write()) === 0) throw this.lose();
    this.renewedAt = askedAt;
  }
}

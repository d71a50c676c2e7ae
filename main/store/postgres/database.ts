import { checkOwnSession, setUpSession } from './session-setup.ts';
import { createHash } from 'node:crypto';
import type { Client, ClientBase, Pool, PoolClient } from 'pg';
import type { Queries } from '../sql/queries.ts';
import type { StoreAddress } from './address.ts';
import { numberPlaceholders, POSTGRES, withoutNul } from './dialect.ts';
import { explainServerError, isDeadlock } from './errors.ts';

const CONNECT_TIMEOUT_MS = 10_000;
const MAX_DEADLOCK_TRIES = 20;
/** A process that freezes within a transaction holds its locks for no longer than this. */
export const IDLE_TRANSACTION_MS = 10_000;

/** By type OID. Boolean, bigint, numeric and json come back as they do from SQLite. */
const PARSERS: Record<number, (text: string) => unknown> = {
  16: (text) => Number(text === 't'),
  20: Number,
  1700: Number,
  114: String,
};

/** A crawl's tables grow faster than their statistics. These settings rule out plans that only suit an empty table. */
const BY_INDEX = ['enable_seqscan=off', 'jit=off'];
const ROW_BY_ROW = ['enable_hashjoin=off', 'enable_mergejoin=off', 'plan_cache_mode=force_generic_plan'];

export interface Sql extends Queries {
  all<Row>(sql: string, ...values: unknown[]): Promise<Row[]>;
  get<Row>(sql: string, ...values: unknown[]): Promise<Row | undefined>;
  /** Returns how many rows changed. */
  run(sql: string, ...values: unknown[]): Promise<number>;
  /** Any number of statements, sent as they are. */
  exec(sql: string): Promise<void>;
}

interface PoolOptions {
  connections: number;
  /** Plans each statement once. For writers, which repeat the same few statements, each on a handful of rows. */
  prepared: boolean;
  /** The connections' `application_name`. */
  name?: string;
}

type Send = (query: {
  text: string;
  values?: unknown[];
  name?: string;
}) => Promise<{ rows: unknown[]; rowCount: number | null }>;

const statementNames = new Map<string, string>();

function nameOf(text: string): string {
  let name = statementNames.get(text);
  if (!name) statementNames.set(text, (name = `s${statementNames.size}`));
  return name;
}

function sqlOver(send: Send, prepared: boolean): Sql {
  const query = (sql: string, values: unknown[]): ReturnType<Send> => {
    const text = numberPlaceholders(sql);
    return send({ text, values: values.map(withoutNul), name: prepared ? nameOf(text) : undefined });
  };
  return {
    dialect: POSTGRES,
    all: async <Row>(sql: string, ...values: unknown[]) => (await query(sql, values)).rows as Row[],
    get: async <Row>(sql: string, ...values: unknown[]) => (await query(sql, values)).rows[0] as Row | undefined,
    run: async (sql, ...values) => (await query(sql, values)).rowCount ?? 0,
    exec: async (text) => void (await send({ text })),
  };
}

/** A few connections to one crawl's schema, opened as they are needed. */
export class Database {
  readonly sql: Sql;
  private driver: Promise<{ pool: Pool; newClient(): Client; setUp(client: Client): Promise<void> }> | undefined;
  private readonly clients = new Set<Client>();
  private abortReason: Error | null = null;

  constructor(
    readonly address: StoreAddress,
    private readonly options: PoolOptions,
  ) {
    this.sql = sqlOver((query) => this.withClient((client) => client.query(query)), options.prepared);
  }

  /** The key of an advisory lock that belongs to this crawl. */
  lockKey(name: string): number {
    return createHash('sha1').update(`${this.address.schema} ${name}`).digest().readUIntBE(0, 6);
  }

  /** `work` runs again after a deadlock, so it must change nothing but the database. `opening` is sent with BEGIN. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>, opening = ''): Promise<Result> {
    return this.withClient(async (client) => {
      const sql = sqlOver((query) => client.query(query), this.options.prepared);
      for (let tries = 1; ; tries++) {
        try {
          await client.query(`BEGIN; ${opening}`);
          const result = await work(sql);
          await client.query('COMMIT');
          return result;
        } catch (error) {
          if (!isDeadlock(error) || tries === MAX_DEADLOCK_TRIES) throw error;
          await client.query('ROLLBACK');
        }
      }
    });
  }

  /** A connection outside the pool, for a lock or for listening. The caller ends it. */
  async connect(): Promise<{ client: Client; sql: Sql }> {
    const { newClient, setUp } = await this.open();
    const client = newClient();
    const explained = (error: unknown): never => {
      throw this.explain(error);
    };
    await client
      .connect()
      .then(() => setUp(client))
      .catch(async (error: unknown) => {
        await client.end();
        explained(error);
      });
    return { client, sql: sqlOver((query) => client.query(query).catch(explained), false) };
  }

  /** Ends every connection at once, answered or not. Whatever is under way or comes later fails with the reason. */
  abort(reason: Error): void {
    this.abortReason ??= reason;
    for (const client of this.clients) client.connection.stream.destroy();
  }

  async close(): Promise<void> {
    const driver = this.driver;
    this.driver = undefined;
    await (await driver)?.pool.end();
  }

  private explain(error: unknown): unknown {
    return this.abortReason ?? explainServerError(error, this.address.id);
  }

  private async withClient<Result>(work: (client: ClientBase) => Promise<Result>): Promise<Result> {
    let client: PoolClient | undefined;
    try {
      client = await (await this.open()).pool.connect();
      if (this.abortReason) throw this.abortReason;
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      // Ending the connection rolls back whatever it had begun.
      client?.release(true);
      throw this.explain(error);
    }
  }

  /** The driver is loaded late, so that a crawl in a folder never loads it. */
  private open(): NonNullable<Database['driver']> {
    if (this.abortReason) return Promise.reject(this.abortReason);
    return (this.driver ??= import('pg').then(({ default: pg }) => {
      const { address, options, clients } = this;
      const settings = [
        `idle_in_transaction_session_timeout=${IDLE_TRANSACTION_MS}`,
        ...BY_INDEX,
        ...(options.prepared ? ROW_BY_ROW : []),
      ];
      class OwnClient extends pg.Client {
        constructor() {
          super({
            connectionString: address.connectionString,
            application_name: options.name ?? 'crawldeck',
            connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
            keepAlive: true,
            keepAliveInitialDelayMillis: CONNECT_TIMEOUT_MS,
            types: { getTypeParser: (type: number) => PARSERS[type] ?? pg.types.getTypeParser(type) },
          });
          clients.add(this);
          // A broken connection also fails its queries, and the error is handled there.
          this.on('error', () => undefined).on('end', () => clients.delete(this));
          // Without a password the driver gives up but leaves its socket open, which would keep the process alive.
          this.connection.on('error', () => this.connection.stream.destroy());
        }
      }
      const newClient = (): Client => new OwnClient();
      let isChecked = false;
      const setUp = async (client: ClientBase): Promise<void> => {
        if (!isChecked) await checkOwnSession(client, newClient, address.id);
        isChecked = true;
        await setUpSession(client, address, settings);
      };
      const pool = new pg.Pool({
        Client: OwnClient,
        max: options.connections,
        allowExitOnIdle: true,
        onConnect: setUp,
      });
      return { pool: pool.on('error', () => undefined), newClient, setUp };
    }));
  }
}

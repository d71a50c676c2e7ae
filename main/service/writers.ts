import { setTimeout as sleep } from 'node:timers/promises';
import { isStoreAddress } from '../../shared/cluster.ts';
import { CrawldeckError, fromReply } from '../../shared/problem.ts';
import type { Status } from '../../shared/progress.ts';
import { CrawlFolder } from '../store/crawl-folder.ts';
import type { CrawlHome } from '../store/crawl-home.ts';
import { CrawlRun, type ActiveRun, type Closable } from './crawl-run.ts';
import { CrawlWriter } from './crawl-writer.ts';
import type { Environment } from './environment.ts';
import { handToWriter } from './writer-channel.ts';

const WRITER_PATIENCE_MS = 60_000;
const RETRY_MS = 50;

interface Lease {
  writer: Promise<CrawlWriter>;
  release(): void;
  users: number;
  closed: Promise<void> | null;
}

/** The crawls that this process writes. Each is open, and locked against other processes, only while it is in use. */
export class Writers {
  private readonly leases = new Map<string, Lease>();
  private readonly runs = new Map<string, { run: Promise<ActiveRun>; closed: Promise<unknown> }>();

  constructor(private readonly environment: Environment) {}

  get busy(): boolean {
    return this.leases.size > 0;
  }

  has(crawl: string): boolean {
    return this.leases.has(crawl);
  }

  /** The run of a crawl that this process is crawling. */
  async runOf(crawl: string): Promise<ActiveRun | undefined> {
    return this.runs.get(crawl)?.run.catch(() => undefined);
  }

  /**
   * Does `work` as the crawl's writer. Where another process is crawling it, `elsewhere` is called instead, and again
   * for as long as it returns null.
   */
  async use<Result>(
    crawl: string,
    work: (writer: CrawlWriter) => Promise<Result>,
    elsewhere: (folder: CrawlFolder) => Promise<{ value: Result } | null>,
  ): Promise<Result> {
    if (isStoreAddress(crawl)) return this.useDatabase(this.environment.homes.of(crawl), work);
    const folder = new CrawlFolder(crawl);
    for (const deadline = performance.now() + WRITER_PATIENCE_MS; performance.now() < deadline; await sleep(RETRY_MS)) {
      await this.leases.get(folder.path)?.closed;
      const lease = this.leases.get(folder.path) ?? this.take(folder);
      if (lease) return this.under(folder, lease, work);
      const handed = await elsewhere(folder);
      if (handed) return handed.value;
    }
    throw new CrawldeckError('writer-silent', { folder: folder.path });
  }

  /** Runs a command as the crawl's writer, or hands it to the process that is. */
  command<Result>(
    name: string,
    input: { crawl: string },
    work: (writer: CrawlWriter) => Promise<Result>,
  ): Promise<Result> {
    return this.use(input.crawl, work, async (folder) => {
      const reply = await handToWriter(folder, name, input);
      return reply && { value: fromReply(reply) as Result };
    });
  }

  /** Makes a crawl in a folder whose lock the caller has taken, and takes over that lock. */
  create<Result>(
    folder: CrawlFolder,
    lock: { release(): void },
    work: (writer: CrawlWriter) => Promise<Result>,
  ): Promise<Result> {
    return this.under(folder, this.lease(folder, lock, true), work);
  }

  /** To be called while the writer is in use. It then stays open until the run ends. */
  async start(writer: CrawlWriter, demoSite?: Closable, join?: () => Promise<ActiveRun>): Promise<ActiveRun> {
    const under = this.runs.get(writer.id);
    const lease = this.leases.get(writer.id);
    if (under) return under.run;
    if (!lease) throw new Error('A run needs an open writer.');
    this.environment.reader.warmUp();
    const run = join?.() ?? CrawlRun.start(writer, new CrawlFolder(writer.id), this.environment, demoSite);
    const ended = this.under(writer.home, lease, async () => (await run).ended).finally(() =>
      this.runs.delete(writer.id),
    );
    const closed = ended.then(
      async (status) => {
        await lease.closed;
        this.environment.emit({ type: 'ended', crawl: writer.id, status });
        return status;
      },
      () => undefined,
    );
    this.runs.set(writer.id, { run, closed });
    return run;
  }

  /** Stops a crawl of this process, and waits until its files are closed. */
  async stop(crawl: string): Promise<Status | undefined> {
    const under = this.runs.get(crawl);
    const status = await (await this.runOf(crawl))?.stop();
    await under?.closed;
    return status;
  }

  /** Resolves when nothing of this process has the crawl open for writing. */
  async released(crawl: string): Promise<void> {
    while (this.leases.has(crawl)) await sleep(RETRY_MS / 5);
  }

  async close(): Promise<void> {
    await Promise.all([...this.runs.keys()].map((crawl) => this.stop(crawl)));
    await Promise.all([...this.leases.keys()].map((crawl) => this.released(crawl)));
  }

  /** A database takes any number of writers, so nothing is locked or handed over. */
  private async useDatabase<Result>(home: CrawlHome, work: (writer: CrawlWriter) => Promise<Result>): Promise<Result> {
    await this.leases.get(home.id)?.closed;
    return this.under(home, this.leases.get(home.id) ?? this.lease(home, { release: () => undefined }, false), work);
  }

  private take(folder: CrawlFolder): Lease | null {
    // Before the lock, whose file would be a change to a folder that holds no crawl or a damaged one.
    folder.readConfig();
    const lock = folder.lock();
    return lock && this.lease(folder, lock, false);
  }

  private lease(home: CrawlHome, lock: { release(): void }, create: boolean): Lease {
    const lease: Lease = {
      writer: CrawlWriter.open(home, this.environment, create),
      release: () => lock.release(),
      users: 0,
      closed: null,
    };
    this.leases.set(home.id, lease);
    return lease;
  }

  private async under<Result>(
    home: CrawlHome,
    lease: Lease,
    work: (writer: CrawlWriter) => Promise<Result>,
  ): Promise<Result> {
    lease.users++;
    const writer = await lease.writer.catch(() => null);
    try {
      const result = await work(await lease.writer);
      if (writer && !writer.store.broken) await writer.store.flush();
      return result;
    } catch (error) {
      throw home.explain(error);
    } finally {
      const leaving = this.leave(home, lease, writer);
      // Rows that are still following a rule keep the crawl open, but not the caller waiting.
      if (!writer?.sweeping) await leaving;
    }
  }

  private async leave(home: CrawlHome, lease: Lease, writer: CrawlWriter | null): Promise<void> {
    await writer?.idle();
    if (--lease.users > 0) return;
    const close = async (): Promise<void> => {
      // A failure to close leaves what a kill would, and that is recovered from on opening.
      await writer?.store.close().catch(() => undefined);
      lease.release();
      this.leases.delete(home.id);
    };
    await (lease.closed = close());
  }
}

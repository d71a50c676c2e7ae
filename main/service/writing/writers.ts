import { finishRemoval } from './finish-removal.ts';
import { runWhole } from './whole-command.ts';
import { setTimeout as sleep } from 'node:timers/promises';
import { CrawldeckError, fromReply } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';
import type { CrawlLocation, WriteLock } from '../../store/crawl-location.ts';
import type { ActiveRun } from './active-run.ts';
import { CrawlWriter } from './crawl-writer.ts';
import type { Environment } from './environment.ts';
import { forwardToWriter } from './writer-channel.ts';

const MAX_LOCK_WAIT_MS = 60_000;
const LOCK_RETRY_MS = 50;
const RELEASE_POLL_MS = 10;

type Work<Result> = (writer: CrawlWriter) => Promise<Result>;

/** A writer with a count of its users. The last to leave closes it and releases the lock. */
interface OpenWriter {
  location: CrawlLocation;
  writer: Promise<CrawlWriter>;
  lock: WriteLock;
  users: number;
  /** Set once it has begun to close. */
  closed: Promise<void> | null;
}

/** The crawls that this process writes. Each is open, and locked against other processes, only while it is in use. */
export class Writers {
  private readonly open = new Map<string, OpenWriter>();
  private readonly runs = new Map<string, { run: Promise<ActiveRun>; closed: Promise<unknown> }>();

  constructor(private readonly environment: Environment) {}

  get busy(): boolean {
    return this.open.size > 0;
  }

  isLockedByAnotherProcess(location: CrawlLocation): boolean {
    return !this.open.has(location.id) && location.isLocked();
  }

  /** The run of a crawl that this process is crawling. */
  async runOf(crawl: string): Promise<ActiveRun | undefined> {
    return this.runs.get(crawl)?.run.catch(() => undefined);
  }

  /**
   * Does `work` as the crawl's writer. If another process has the lock, `forward` is called instead. It returns null if
   * that process does not answer, as when it is just starting or ending, and then both are tried again.
   */
  async use<Result>(
    crawl: string,
    work: Work<Result>,
    forward: (location: CrawlLocation) => Promise<{ value: Result } | null>,
  ): Promise<Result> {
    const location = this.environment.locations.of(crawl);
    for (const end = performance.now() + MAX_LOCK_WAIT_MS; performance.now() < end; await sleep(LOCK_RETRY_MS)) {
      await this.open.get(location.id)?.closed;
      const open = this.open.get(location.id) ?? this.tryToOpen(location);
      if (open) return this.hold(open, work);
      const forwarded = await forward(location);
      if (forwarded) return forwarded.value;
    }
    throw new CrawldeckError('writer-silent', { folder: location.id });
  }

  /** Runs a command as the crawl's writer, or forwards it to the process that is. */
  command<Result>(name: string, input: { crawl: string }, work: Work<Result>): Promise<Result> {
    const orFinish: Work<Result> = (writer) =>
      work(writer).catch((error: unknown) => finishRemoval(writer, name, error) as Promise<Result>);
    return this.use(input.crawl, orFinish, async (location) => {
      const reply = await forwardToWriter(location, name, input);
      return reply && { value: fromReply(reply) as Result };
    });
  }

  /** Opens a crawl that has just been made, and takes over the caller's lock. */
  create<Result>(location: CrawlLocation, lock: WriteLock, work: Work<Result>): Promise<Result> {
    return this.hold(this.openWriter(location, lock), work);
  }

  /** Begins a run, unless this process has one. The writer must be in use, and stays open until the run ends. */
  async start(writer: CrawlWriter, begin: () => Promise<ActiveRun>): Promise<ActiveRun> {
    const existing = this.runs.get(writer.id);
    if (existing) return existing.run;
    const open = this.open.get(writer.id);
    if (!open) throw new Error('A run needs an open writer.');
    this.environment.reader.warmUp();
    const run = begin();
    const ended = this.hold(open, async () => (await run).ended).finally(() => this.runs.delete(writer.id));
    const closed = ended.then(
      async (status) => {
        await open.closed;
        this.environment.emit({ type: 'ended', crawl: writer.id, status });
      },
      () => undefined,
    );
    this.runs.set(writer.id, { run, closed });
    return run;
  }

  /** Stops this process's run of a crawl, if it has one, and waits until its files are closed. */
  async stop(crawl: string): Promise<Status | undefined> {
    const existing = this.runs.get(crawl);
    const status = await (await this.runOf(crawl))?.stop();
    await existing?.closed;
    return status;
  }

  /** Resolves when nothing in this process has the crawl open for writing. */
  async released(crawl: string): Promise<void> {
    while (this.open.has(crawl)) await sleep(RELEASE_POLL_MS);
  }

  async close(): Promise<void> {
    await Promise.all([...this.runs.keys()].map((crawl) => this.stop(crawl)));
    await Promise.all([...this.open.keys()].map((crawl) => this.released(crawl)));
  }

  private tryToOpen(location: CrawlLocation): OpenWriter | null {
    const lock = location.lock();
    return lock && this.openWriter(location, lock);
  }

  private openWriter(location: CrawlLocation, lock: WriteLock): OpenWriter {
    const writer = CrawlWriter.open(location, this.environment);
    const open: OpenWriter = { location, writer, lock, users: 0, closed: null };
    this.open.set(location.id, open);
    return open;
  }

  private async hold<Result>(open: OpenWriter, work: Work<Result>): Promise<Result> {
    open.users++;
    const writer = await open.writer.catch(() => null);
    try {
      const opened = await open.writer;
      return await runWhole(opened, () => work(opened));
    } catch (error) {
      throw open.location.explain(error);
    } finally {
      const leaving = this.leave(open, writer);
      // Row jobs that are still running keep the crawl open, but the caller need not wait for them.
      if (!writer?.hasRowJobs) await leaving;
    }
  }

  private async leave(open: OpenWriter, writer: CrawlWriter | null): Promise<void> {
    await writer?.rowJobsDone();
    if (--open.users > 0) return;
    const close = async (): Promise<void> => {
      // A failure to close leaves what a kill would, and the next opening recovers from that.
      await writer?.store.close().catch(() => undefined);
      open.lock.release();
      this.open.delete(open.location.id);
    };
    await (open.closed = close());
  }
}

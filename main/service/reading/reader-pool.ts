import { availableParallelism } from 'node:os';
import { performance } from 'node:perf_hooks';
import type { BodyReader, ReadResult } from '../../crawl/read-result.ts';
import { isCompressedFormat } from '../../page/formats/parse-body.ts';
import { MAX_READ_MS } from '../../page/limits.ts';
import type { ReadTask } from '../../page/page.ts';
import { ThreadHandle, type Job, type ThreadOptions, type ThreadPool } from './thread-handle.ts';
import { unreadable } from './unreadable.ts';
import { DEFAULT_WORKER } from './workers.ts';

export interface ReaderOptions extends ThreadOptions {
  threads: number;
}

/** Two, so that one slow PDF blocks nothing. Past eight, the engine's thread cannot keep up. */
const MIN_THREADS = 2;
const MAX_THREADS = 8;
const WATCH_BACKLOG_MS = 400;
/** Another thread would not help if the engine's own is busier than this. */
const MAX_ENGINE_UTILIZATION = 0.6;
/** Nor would it help if the process leaves fewer cores idle than this. */
const MIN_SPARE_CORES = 0.4;
/** About what a new thread spends on compiling and on filling its dictionary. */
const THREAD_COST_MS = 1000;
/** Backlogs this far apart do not add up, or a process that runs for days would end with all its threads. */
const SEPARATE_BACKLOG_MS = 10_000;

/** `read` rejects only when the reader is closed or its threads cannot start. */
export function createReader(options: Partial<ReaderOptions> = {}): BodyReader {
  return new ThreadedReader({
    ...DEFAULT_WORKER,
    threads: Math.min(Math.max(availableParallelism(), MIN_THREADS), MAX_THREADS),
    maxReadMs: MAX_READ_MS,
    ...options,
  });
}

class ThreadedReader implements BodyReader, ThreadPool {
  private readonly threads: ThreadHandle[] = [];
  private readonly waiting: Job[] = [];
  private closed: Error | null = null;
  private backlogTimer: NodeJS.Timeout | undefined;
  /** CPU time that has gone unused while bodies waited. */
  private unusedMs = 0;
  private backlogSeenAt = 0;

  constructor(private readonly options: ReaderOptions) {}

  warmUp(): void {
    if (this.threads.length === 0 && !this.closed) this.addThread();
  }

  read(task: ReadTask): Promise<ReadResult> {
    return new Promise((resolve, reject) => {
      if (this.closed) return reject(this.closed);
      this.warmUp();
      this.waiting.push({ task, alone: isCompressedFormat(task), resolve, reject });
      this.dispatch();
    });
  }

  async close(): Promise<void> {
    const error = (this.closed ??= new Error('The reader is closed.'));
    clearTimeout(this.backlogTimer);
    for (const job of this.waiting.splice(0)) job.reject(error);
    await Promise.all(this.threads.map((thread) => thread.close(error)));
  }

  dispatch(): void {
    for (let job = this.waiting[0]; job; job = this.waiting[0]) {
      const running = job.alone ? this.threads.flatMap(({ soleJob }) => soleJob ?? []) : [];
      if (running.length > 0 && [job, ...running].some(({ mustNotOverlap }) => mustNotOverlap)) return;
      const [thread] = this.threads.filter((one) => one.accepts(job)).sort((one, other) => one.load - other.load);
      if (!thread) return this.watchBacklog();
      this.waiting.shift();
      if (running.length > 0) for (const each of [job, ...running]) each.overlapped = true;
      thread.run(job);
    }
  }

  /** A body is unreadable only if it failed alone. Of several on one thread any may be at fault, so each is retried. */
  onFailure(jobs: Job[], cause: string, byProcessMemory: boolean): void {
    for (const job of jobs) {
      if (byProcessMemory && job.overlapped) this.waiting.unshift({ ...job, overlapped: false, mustNotOverlap: true });
      else if (job.alone) job.resolve(unreadable(job.task, cause));
      else this.waiting.unshift({ ...job, alone: true });
    }
    this.dispatch();
  }

  private addThread(): void {
    this.threads.push(new ThreadHandle(this.options, this));
    this.unusedMs = 0;
  }

  /** Adds a thread once the lack of it has cost as much as starting it will. */
  private watchBacklog(): void {
    if (this.backlogTimer || this.threads.length >= this.options.threads) return;
    if (performance.now() - this.backlogSeenAt > SEPARATE_BACKLOG_MS) this.unusedMs = 0;
    this.backlogSeenAt = performance.now();
    const [before, cpuBefore, next] = [performance.eventLoopUtilization(), process.cpuUsage(), this.waiting[0]];
    this.backlogTimer = setTimeout(() => {
      this.backlogTimer = undefined;
      const { idle, active, utilization } = performance.eventLoopUtilization(before);
      const { user, system } = process.cpuUsage(cpuBefore);
      const spareCores = availableParallelism() - (user + system) / 1000 / (idle + active);
      if (this.waiting.length > 0 && utilization < MAX_ENGINE_UTILIZATION) {
        // Behind one slow body the queue stands still, and a thread helps even if no core is free.
        const cores = this.waiting[0] === next ? Math.max(spareCores, 1) : spareCores;
        if (cores >= MIN_SPARE_CORES) this.unusedMs += cores * (idle + active);
        if (this.unusedMs >= THREAD_COST_MS) this.addThread();
      }
      this.dispatch();
    }, WATCH_BACKLOG_MS);
  }
}

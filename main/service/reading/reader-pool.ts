import { availableParallelism } from 'node:os';
import { performance } from 'node:perf_hooks';
import type { BodyReader, ReadResult } from '../../crawl/read-result.ts';
import { contentTypeOf, formatOf } from '../../page/format.ts';
import { MAX_READ_MS } from '../../page/limits.ts';
import type { ReadTask } from '../../page/page.ts';
import { ThreadHandle, type Job, type ThreadEvents, type ThreadOptions } from './thread-handle.ts';
import { unreadable } from './unreadable.ts';
import { USUAL_WORKER } from './workers.ts';

export interface ReaderOptions extends ThreadOptions {
  threads: number;
}

/** Two, so that one slow body stops nothing; past eight, the engine's thread cannot keep up. */
const MIN_THREADS = 2;
const MAX_THREADS = 8;
const WATCH_BACKLOG_MS = 400;
/** Where the engine's thread is busier than this, faster reading would not help. */
const BUSY_ENGINE = 0.6;
/** Nor where the process leaves less than this much of a core unused. */
const LEAST_SPARE_CORE = 0.4;

/** `read` rejects only when the reader is closed or its threads cannot start. */
export function createReader(options: Partial<ReaderOptions> = {}): BodyReader {
  return new ThreadedReader({
    ...USUAL_WORKER,
    threads: Math.min(Math.max(availableParallelism(), MIN_THREADS), MAX_THREADS),
    maxReadMs: MAX_READ_MS,
    ...options,
  });
}

class ThreadedReader implements BodyReader, ThreadEvents {
  private readonly threads: ThreadHandle[] = [];
  private readonly waiting: Job[] = [];
  private closed: Error | null = null;
  private backlogTimer: NodeJS.Timeout | undefined;

  constructor(private readonly options: ReaderOptions) {}

  warmUp(): void {
    if (this.threads.length === 0 && !this.closed) this.threads.push(new ThreadHandle(this.options, this));
  }

  read(task: ReadTask): Promise<ReadResult> {
    return new Promise((resolve, reject) => {
      if (this.closed) return reject(this.closed);
      this.warmUp();
      this.waiting.push({ task, alone: maySurprise(task), resolve, reject });
      this.onRoom();
    });
  }

  async close(): Promise<void> {
    const error = (this.closed ??= new Error('The reader is closed.'));
    clearTimeout(this.backlogTimer);
    for (const job of this.waiting.splice(0)) job.reject(error);
    await Promise.all(this.threads.map((thread) => thread.close(error)));
  }

  onRoom(): void {
    for (let job = this.waiting[0]; job; job = this.waiting[0]) {
      const beside = job.alone ? this.threads.flatMap(({ soleJob }) => soleJob ?? []) : [];
      if (beside.length > 0 && [job, ...beside].some(({ company }) => company === 'barred')) return;
      const thread = this.threadFor(job);
      if (!thread) return this.watchBacklog();
      this.waiting.shift();
      if (beside.length > 0) for (const each of [job, ...beside]) each.company = 'had';
      thread.run(job);
    }
  }

  /** A body is blamed only when it had the thread to itself. The others are tried again, each alone. */
  onLoss(jobs: Job[], cause: string, byGauge: boolean): void {
    for (const job of jobs) {
      if (byGauge && job.company === 'had') this.waiting.unshift({ ...job, company: 'barred' });
      else if (job.alone) job.resolve(unreadable(job.task, cause));
      else this.waiting.unshift({ ...job, alone: true });
    }
    this.onRoom();
  }

  private threadFor(job: Job): ThreadHandle | undefined {
    return this.threads.filter((thread) => thread.accepts(job)).sort((one, other) => one.load - other.load)[0];
  }

  /** A thread costs memory and about two seconds of compiling, so one is added only when the engine waits for reading. */
  private watchBacklog(): void {
    if (this.backlogTimer || this.threads.length >= this.options.threads) return;
    const [before, cpuBefore, next] = [performance.eventLoopUtilization(), process.cpuUsage(), this.waiting[0]];
    this.backlogTimer = setTimeout(() => {
      this.backlogTimer = undefined;
      const { idle, active, utilization } = performance.eventLoopUtilization(before);
      const { user, system } = process.cpuUsage(cpuBefore);
      const spareCores = availableParallelism() - (user + system) / 1000 / (idle + active);
      const wouldHelp = spareCores >= LEAST_SPARE_CORE || this.waiting[0] === next;
      if (this.waiting.length > 0 && utilization < BUSY_ENGINE && wouldHelp)
        this.threads.push(new ThreadHandle(this.options, this));
      this.onRoom();
    }, WATCH_BACKLOG_MS);
  }
}

/** Text is read in time proportional to its size. A small PDF or gzip file can hold a great deal. */
function maySurprise(task: ReadTask): boolean {
  const format = formatOf(task.body, contentTypeOf(task));
  return format === 'pdf' || format === 'gzip';
}

import type { Worker } from 'node:worker_threads';
import { messageOf } from '../../../shared/problem.ts';
import type { ReadResult } from '../../crawl/read-result.ts';
import { MAX_GROWTH_MIB } from '../../page/limits.ts';
import type { ReadTask } from '../../page/page.ts';
import { startWorker, type WorkerOptions } from './workers.ts';

export interface ThreadOptions extends WorkerOptions {
  maxReadMs: number;
  maxGrowthMib?: number;
}

export interface Job {
  task: ReadTask;
  /** It may take long, so it gets a thread to itself. */
  alone: boolean;
  /** Another job ran alone on another thread meanwhile, and may be the one that used the memory. */
  overlapped?: boolean;
  /** A retry after such an overlap: no other job that runs alone may run at the same time. */
  mustNotOverlap?: boolean;
  resolve: (result: ReadResult) => void;
  reject: (error: unknown) => void;
}

export interface ReadRequest {
  id: number;
  task: ReadTask;
}

export interface ReadReply {
  id: number;
  result: ReadResult;
}

export interface ThreadPool {
  dispatch(): void;
  /** The thread crashed or passed a limit. `byProcessMemory`: the limit was on the whole process, not this thread. */
  onFailure(jobs: Job[], cause: string, byProcessMemory: boolean): void;
}

/** Several small bodies queue at a thread, so that it has work while the engine's thread is busy. */
const MAX_QUEUED_JOBS = 16;
const MAX_QUEUED_BYTES = 1024 * 1024;
const MEMORY_CHECK_MS = 100;
/** Errors that no body can have caused. */
const CANNOT_START = /MODULE_NOT_FOUND|WORKER_INIT_FAILED/;

/** One reading thread and its queued jobs. After a failure, the next job starts a new worker. */
export class ThreadHandle {
  private readonly jobs = new Map<number, Job>();
  private worker: Worker | null;
  private watchdog: NodeJS.Timeout | undefined;
  private memoryTimer: NodeJS.Timeout | undefined;
  private nextId = 0;

  constructor(
    private readonly options: ThreadOptions,
    private readonly pool: ThreadPool,
  ) {
    this.worker = this.start();
  }

  get load(): number {
    return this.jobs.size;
  }

  get soleJob(): Job | undefined {
    return [...this.jobs.values()].find(({ alone }) => alone);
  }

  accepts(job: Job): boolean {
    if (this.jobs.size === 0) return true;
    if (this.jobs.size >= MAX_QUEUED_JOBS) return false;
    let bytes = job.task.body.byteLength;
    for (const { task, alone } of this.jobs.values()) {
      if (alone) return false;
      bytes += task.body.byteLength;
    }
    return !job.alone && bytes <= MAX_QUEUED_BYTES;
  }

  run(job: Job): void {
    const id = this.nextId++;
    this.jobs.set(id, job);
    if (this.jobs.size === 1) this.restartWatchdog();
    if (job.alone) this.watchMemory();
    (this.worker ??= this.start()).postMessage({ id, task: job.task } satisfies ReadRequest);
  }

  async close(error: Error): Promise<void> {
    for (const job of this.jobs.values()) job.reject(error);
    await this.stop();
  }

  private start(): Worker {
    const worker = startWorker(this.options);
    worker.on('message', (replies: ReadReply[]) => worker === this.worker && this.onReplies(replies));
    worker.on('error', (error) => worker === this.worker && this.onError(error));
    return worker;
  }

  private onReplies(replies: ReadReply[]): void {
    for (const { id, result } of replies) {
      this.jobs.get(id)?.resolve(result);
      this.jobs.delete(id);
    }
    clearInterval(this.memoryTimer);
    this.restartWatchdog();
    this.pool.dispatch();
  }

  private restartWatchdog(): void {
    clearTimeout(this.watchdog);
    if (this.jobs.size === 0) return;
    const { maxReadMs } = this.options;
    this.watchdog = setTimeout(() => this.abandon(`it took more than ${maxReadMs / 1000} seconds`), maxReadMs);
  }

  private watchMemory(): void {
    const { maxGrowthMib = MAX_GROWTH_MIB } = this.options;
    const maxBytes = process.memoryUsage.rss() + maxGrowthMib * 2 ** 20;
    this.memoryTimer = setInterval(() => {
      if (process.memoryUsage.rss() > maxBytes) this.abandon(`it needed more than ${maxGrowthMib} MiB of memory`, true);
    }, MEMORY_CHECK_MS);
  }

  private onError(error: unknown): void {
    const code = (error as NodeJS.ErrnoException | null)?.code ?? '';
    if (code === 'ERR_WORKER_OUT_OF_MEMORY') {
      return this.abandon(`it needed more than ${this.options.maxHeapMib} MiB of memory`);
    }
    if (!CANNOT_START.test(code)) return this.abandon(messageOf(error));
    for (const job of this.jobs.values()) job.reject(error);
    void this.stop();
    this.pool.dispatch();
  }

  private abandon(cause: string, byProcessMemory = false): void {
    const jobs = [...this.jobs.values()];
    void this.stop();
    this.pool.onFailure(jobs, cause, byProcessMemory);
  }

  private async stop(): Promise<void> {
    const { worker } = this;
    this.worker = null;
    this.jobs.clear();
    clearTimeout(this.watchdog);
    clearInterval(this.memoryTimer);
    await worker?.terminate();
  }
}

import { Piscina } from 'piscina';
import { messageOf } from '../../../shared/problem.ts';
import type { Reading, ReadTask } from './page.ts';

export interface ThreadOptions {
  /** The thread's entry. */
  filename: string;
  maxReadMs: number;
  maxHeapMib: number;
}

export interface Job {
  task: ReadTask;
  /** It may take long, so nothing is to wait behind it. */
  alone: boolean;
  resolve: (reading: Reading) => void;
  reject: (error: unknown) => void;
}

export interface ThreadEvents {
  onRoom(): void;
  /** The thread crashed or passed a limit while it had these jobs. */
  onLoss(jobs: Job[], cause: string): void;
}

/** A thread is handed several small bodies at once, so that it has work while the engine's thread is busy. */
const MAX_JOBS_HANDED = 16;
const MAX_BYTES_HANDED = 1024 * 1024;
/** Faults that no body can have caused. */
const CANNOT_START = /MODULE_NOT_FOUND|WORKER_INIT_FAILED/;

/** One reading thread and the jobs it has been handed. The thread starts with the first job, and again after a fault. */
export class ThreadHandle {
  private readonly jobs = new Set<Job>();
  private pool: Piscina<ReadTask, Reading> | null = null;
  private watchdog: NodeJS.Timeout | undefined;

  constructor(
    private readonly options: ThreadOptions,
    private readonly events: ThreadEvents,
  ) {}

  get load(): number {
    return this.jobs.size;
  }

  accepts(job: Job): boolean {
    if (this.jobs.size === 0) return true;
    const all = [...this.jobs, job];
    const bytes = all.reduce((sum, { task }) => sum + task.body.byteLength, 0);
    return all.length <= MAX_JOBS_HANDED && bytes <= MAX_BYTES_HANDED && !all.some(({ alone }) => alone);
  }

  run(job: Job): void {
    this.jobs.add(job);
    if (this.jobs.size === 1) this.restartWatchdog();
    const pool = (this.pool ??= this.start());
    pool.run(job.task).then(
      (reading) => {
        if (pool !== this.pool) return;
        this.jobs.delete(job);
        this.restartWatchdog();
        job.resolve(reading);
        this.events.onRoom();
      },
      (error: unknown) => this.fail(pool, error),
    );
  }

  async close(error: Error): Promise<void> {
    for (const job of this.jobs) job.reject(error);
    await this.stop();
  }

  private start(): Piscina<ReadTask, Reading> {
    const pool = new Piscina<ReadTask, Reading>({
      filename: this.options.filename,
      minThreads: 1,
      maxThreads: 1,
      concurrentTasksPerWorker: MAX_JOBS_HANDED,
      resourceLimits: { maxOldGenerationSizeMb: this.options.maxHeapMib },
      // The entry is plain JavaScript, and some of the parent's flags are refused in a thread.
      execArgv: [],
      // With atomics, the thread would read all it was handed before it answered any.
      atomics: 'disabled',
      recordTiming: false,
    });
    pool.on('error', (error) => this.fail(pool, error));
    return pool;
  }

  private restartWatchdog(): void {
    clearTimeout(this.watchdog);
    if (this.jobs.size === 0) return;
    const { maxReadMs } = this.options;
    this.watchdog = setTimeout(() => this.lose(`it took more than ${maxReadMs / 1000} seconds`), maxReadMs);
  }

  private fail(pool: Piscina<ReadTask, Reading>, error: unknown): void {
    if (pool !== this.pool) return;
    const code = (error as NodeJS.ErrnoException | null)?.code ?? '';
    if (code === 'ERR_WORKER_OUT_OF_MEMORY') {
      return this.lose(`it needed more than ${this.options.maxHeapMib} MiB of memory`);
    }
    if (!CANNOT_START.test(code)) return this.lose(messageOf(error));
    for (const job of this.jobs) job.reject(error);
    void this.stop();
    this.events.onRoom();
  }

  private lose(cause: string): void {
    const jobs = [...this.jobs];
    void this.stop();
    this.events.onLoss(jobs, cause);
  }

  private async stop(): Promise<void> {
    const { pool } = this;
    this.pool = null;
    this.jobs.clear();
    clearTimeout(this.watchdog);
    // It rejects only if the thread fails while it is being ended.
    await pool?.destroy().catch(() => undefined);
  }
}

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
  /** It may take long, so nothing is to wait behind it. */
  alone: boolean;
  /** Memory is gauged for the whole process. Whether another such job ran beside it, or none may. */
  company?: 'had' | 'barred';
  resolve: (reading: ReadResult) => void;
  reject: (error: unknown) => void;
}

export interface Question {
  id: number;
  task: ReadTask;
}

export interface Answer {
  id: number;
  reading: ReadResult;
}

export interface ThreadEvents {
  onRoom(): void;
  /** The thread crashed or passed a limit while it had these jobs. */
  onLoss(jobs: Job[], cause: string, byGauge: boolean): void;
}

/** A thread is handed several small bodies at once, so that it has work while the engine's thread is busy. */
const MAX_JOBS_HANDED = 16;
const MAX_BYTES_HANDED = 1024 * 1024;
const GAUGE_MS = 100;
/** Faults that no body can have caused. */
const CANNOT_START = /MODULE_NOT_FOUND|WORKER_INIT_FAILED/;

/** One reading thread and the jobs it has been handed. After a fault it starts again with the next job. */
export class ThreadHandle {
  private readonly jobs = new Map<number, Job>();
  private worker: Worker | null;
  private watchdog: NodeJS.Timeout | undefined;
  private gauge: NodeJS.Timeout | undefined;
  private nextId = 0;

  constructor(
    private readonly options: ThreadOptions,
    private readonly events: ThreadEvents,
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
    if (this.jobs.size >= MAX_JOBS_HANDED) return false;
    let bytes = job.task.body.byteLength;
    for (const { task, alone } of this.jobs.values()) {
      if (alone) return false;
      bytes += task.body.byteLength;
    }
    return !job.alone && bytes <= MAX_BYTES_HANDED;
  }

  run(job: Job): void {
    const id = this.nextId++;
    this.jobs.set(id, job);
    if (this.jobs.size === 1) this.restartWatchdog();
    if (job.alone) this.watchMemory();
    (this.worker ??= this.start()).postMessage({ id, task: job.task } satisfies Question);
  }

  async close(error: Error): Promise<void> {
    for (const job of this.jobs.values()) job.reject(error);
    await this.stop();
  }

  private start(): Worker {
    const worker = startWorker(this.options);
    worker.on('message', (answers: Answer[]) => worker === this.worker && this.take(answers));
    worker.on('error', (error) => worker === this.worker && this.fail(error));
    return worker;
  }

  private take(answers: Answer[]): void {
    for (const { id, reading } of answers) {
      this.jobs.get(id)?.resolve(reading);
      this.jobs.delete(id);
    }
    clearInterval(this.gauge);
    this.restartWatchdog();
    this.events.onRoom();
  }

  private restartWatchdog(): void {
    clearTimeout(this.watchdog);
    if (this.jobs.size === 0) return;
    const { maxReadMs } = this.options;
    this.watchdog = setTimeout(() => this.lose(`it took more than ${maxReadMs / 1000} seconds`), maxReadMs);
  }

  private watchMemory(): void {
    const { maxGrowthMib = MAX_GROWTH_MIB } = this.options;
    const most = process.memoryUsage.rss() + maxGrowthMib * 2 ** 20;
    this.gauge = setInterval(() => {
      if (process.memoryUsage.rss() > most) this.lose(`it needed more than ${maxGrowthMib} MiB of memory`, true);
    }, GAUGE_MS);
  }

  private fail(error: unknown): void {
    const code = (error as NodeJS.ErrnoException | null)?.code ?? '';
    if (code === 'ERR_WORKER_OUT_OF_MEMORY') {
      return this.lose(`it needed more than ${this.options.maxHeapMib} MiB of memory`);
    }
    if (!CANNOT_START.test(code)) return this.lose(messageOf(error));
    for (const job of this.jobs.values()) job.reject(error);
    void this.stop();
    this.events.onRoom();
  }

  private lose(cause: string, byGauge = false): void {
    const jobs = [...this.jobs.values()];
    void this.stop();
    this.events.onLoss(jobs, cause, byGauge);
  }

  private async stop(): Promise<void> {
    const { worker } = this;
    this.worker = null;
    this.jobs.clear();
    clearTimeout(this.watchdog);
    clearInterval(this.gauge);
    await worker?.terminate();
  }
}

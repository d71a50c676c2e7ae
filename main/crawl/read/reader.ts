import { availableParallelism } from 'node:os';
import { packageFile } from '../../package-files.ts';
import { contentTypeOf, formatOf } from './format.ts';
import { ThreadHandle, type Job, type ThreadEvents, type ThreadOptions } from './thread-handle.ts';
import { MAX_HEAP_MIB, MAX_READ_MS } from './limits.ts';
import type { Reader, Reading, ReadTask } from './page.ts';
import { unreadable } from './unreadable.ts';

export interface ReaderOptions extends ThreadOptions {
  threads: number;
}

/** Two, so that one slow body stops nothing; past eight, the engine's thread cannot keep up. */
const MIN_THREADS = 2;
const MAX_THREADS = 8;

/** `read` rejects only when the reader is closed or its threads cannot start. */
export function createReader(options: Partial<ReaderOptions> = {}): Reader {
  return new ThreadedReader({
    filename: packageFile('dist', 'read-thread.js'),
    threads: Math.min(Math.max(availableParallelism() - 1, MIN_THREADS), MAX_THREADS),
    maxReadMs: MAX_READ_MS,
    maxHeapMib: MAX_HEAP_MIB,
    ...options,
  });
}

class ThreadedReader implements Reader, ThreadEvents {
  private readonly threads: ThreadHandle[] = [];
  private readonly waiting: Job[] = [];
  private closed: Error | null = null;

  constructor(private readonly options: ReaderOptions) {}

  read(task: ReadTask): Promise<Reading> {
    return new Promise((resolve, reject) => {
      if (this.closed) return reject(this.closed);
      this.waiting.push({ task, alone: maySurprise(task), resolve, reject });
      this.onRoom();
    });
  }

  async close(): Promise<void> {
    const error = (this.closed ??= new Error('The reader is closed.'));
    for (const job of this.waiting.splice(0)) job.reject(error);
    await Promise.all(this.threads.map((thread) => thread.close(error)));
  }

  onRoom(): void {
    for (let job = this.waiting[0]; job; job = this.waiting[0]) {
      const thread = this.threadFor(job);
      if (!thread) return;
      this.waiting.shift();
      thread.run(job);
    }
  }

  /** A body is blamed only when it had the thread to itself. The others are tried again, each alone. */
  onLoss(jobs: Job[], cause: string): void {
    for (const job of jobs) {
      if (job.alone) job.resolve(unreadable(job.task, cause));
      else this.waiting.unshift({ ...job, alone: true });
    }
    this.onRoom();
  }

  /** A thread is added only when the others are full: each costs memory, and time to warm up. */
  private threadFor(job: Job): ThreadHandle | undefined {
    const [idlest] = this.threads.filter((thread) => thread.accepts(job)).sort((one, other) => one.load - other.load);
    if (idlest || this.threads.length >= this.options.threads) return idlest;
    this.threads.push(new ThreadHandle(this.options, this));
    return this.threads.at(-1);
  }
}

/** Text is read in time proportional to its size. A small PDF or gzip file can hold a great deal. */
function maySurprise(task: ReadTask): boolean {
  const format = formatOf(task.body, contentTypeOf(task));
  return format === 'pdf' || format === 'gzip';
}

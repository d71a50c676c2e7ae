import { Worker } from 'node:worker_threads';
import { MAX_HEAP_MIB } from '../../page/limits.ts';
import { packageFile } from '../../util/package-files.ts';

export interface WorkerOptions {
  /** The thread's entry. */
  filename: string;
  maxHeapMib: number;
}

export const DEFAULT_WORKER: WorkerOptions = {
  filename: packageFile('dist', 'read-thread.js'),
  maxHeapMib: MAX_HEAP_MIB,
};

let spare: Worker | undefined;

function createWorker({ filename, maxHeapMib }: WorkerOptions): Worker {
  return new Worker(filename, {
    resourceLimits: { maxOldGenerationSizeMb: maxHeapMib },
    // The entry is plain JavaScript, and some of the parent's flags are refused in a thread.
    execArgv: [],
  });
}

/** Starts a thread for the pool to take later. Until then, it does not keep the process alive. */
export function startSpareWorker(): void {
  // If it fails to start, so will the one that the pool starts instead, and that one reports the error.
  spare ??= createWorker(DEFAULT_WORKER).on('error', () => (spare = undefined));
  spare.unref();
}

export function startWorker(options: WorkerOptions): Worker {
  const worker = spare;
  const isDefault = options.filename === DEFAULT_WORKER.filename && options.maxHeapMib === DEFAULT_WORKER.maxHeapMib;
  if (!worker || !isDefault) return createWorker(options);
  spare = undefined;
  worker.ref();
  return worker;
}

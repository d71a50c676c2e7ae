import { Worker } from 'node:worker_threads';
import { MAX_HEAP_MIB } from '../../page/limits.ts';
import { packageFile } from '../../util/package-files.ts';

export interface WorkerOptions {
  /** The thread's entry. */
  filename: string;
  maxHeapMib: number;
}

export const USUAL_WORKER: WorkerOptions = {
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

/** Starts a reading thread before there is a reader. Until one takes it, it does not keep the process alive. */
export function startSpareWorker(): void {
  // The thread that is started in its place will report the fault.
  spare ??= createWorker(USUAL_WORKER).on('error', () => (spare = undefined));
  spare.unref();
}

export function startWorker(options: WorkerOptions): Worker {
  const worker = spare;
  const isUsual = options.filename === USUAL_WORKER.filename && options.maxHeapMib === USUAL_WORKER.maxHeapMib;
  if (!worker || !isUsual) return createWorker(options);
  spare = undefined;
  worker.ref();
  return worker;
}

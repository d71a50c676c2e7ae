// The entry of a reading thread, built to dist/read-thread.js.
import { parentPort } from 'node:worker_threads';
import { readBody } from './read-body.ts';
import type { Answer, Question } from './thread-handle.ts';

parentPort?.on('message', ({ id, task }: Question) => {
  void readBody(task).then((reading) => parentPort?.postMessage({ id, reading } satisfies Answer));
});

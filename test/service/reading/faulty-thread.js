// A reading thread that stalls, hangs, leaks memory or crashes when the body says so.
import { parentPort } from 'node:worker_threads';

parentPort.on('message', ({ id, task }) => {
  const fault = Buffer.from(task.body).toString();
  if (fault === 'crash') return void Promise.reject(new Error('stray rejection'));
  if (fault === 'stall') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2500);
  const leak = [];
  if (fault === 'inflate') leak.push(Buffer.alloc(256 * 2 ** 20, 1));
  while (['hang', 'leak', 'inflate'].includes(fault)) if (fault === 'leak') leak.push(new Array(100_000).fill(fault));
  parentPort.postMessage([{ id, result: { kind: 'not-text' } }]);
});

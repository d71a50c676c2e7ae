// A reading thread that dawdles, hangs, hoards memory or crashes when the body says so.
import { parentPort } from 'node:worker_threads';

parentPort.on('message', ({ id, task }) => {
  const order = Buffer.from(task.body).toString();
  if (order === 'crash') return void Promise.reject(new Error('stray rejection'));
  if (order === 'dawdle') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2500);
  const hoard = [];
  if (order === 'inflate') hoard.push(Buffer.alloc(256 * 2 ** 20, 1));
  while (['hang', 'hoard', 'inflate'].includes(order))
    if (order === 'hoard') hoard.push(new Array(100_000).fill(order));
  parentPort.postMessage([{ id, reading: { kind: 'not-text' } }]);
});

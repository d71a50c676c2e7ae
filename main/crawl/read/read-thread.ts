// The entry of a reading thread, built to dist/read-thread.js.
import { parentPort } from 'node:worker_threads';
import { readBody } from './read-body.ts';
import type { Answer, Question } from './thread-handle.ts';

const REHEARSAL = `<!doctype html><meta charset="utf-8"><title>Café 1</title>
  <div class="menu"><a href="/a">Home</a></div><h1>1. Hello</h1><p>It opened at 9:00 &amp; closed.</p>`;

// Much is compiled or listed at its first use, which is better done while the first request is under way.
await readBody({
  url: 'http://localhost/',
  headers: [['content-type', 'text/html']],
  body: Buffer.from(REHEARSAL),
  agent: 'Crawldeck',
  ignoreDirectives: false,
  contentSelector: null,
  sitemap: false,
});

parentPort?.on('message', ({ id, task }: Question) => {
  void readBody(task).then((reading) => parentPort?.postMessage({ id, reading } satisfies Answer));
});

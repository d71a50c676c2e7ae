// The entry of a reading thread, built to dist/read-thread.js.
import { parentPort, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import { readBody } from './read-body.ts';
import type { ReadReply, ReadRequest } from './thread-handle.ts';

const MAX_BATCH_DELAY_MS = 20;
const WARM_UP_PAGE = `<!doctype html><meta charset="utf-8"><title>Café 1</title>
  <div class="menu"><a href="/a">Home</a></div><h1>1. Hello</h1><p>It opened at 9:00 &amp; closed.</p>`;

// Compiles the code and builds the tables while the crawl's first request is still under way.
await readBody({
  url: 'http://localhost/',
  headers: [['content-type', 'text/html']],
  body: Buffer.from(WARM_UP_PAGE),
  agent: 'Crawldeck',
  ignoreDirectives: false,
  contentSelector: null,
  sitemap: false,
});

/** Reads all queued bodies. With a backlog it replies in batches, which the engine commits at less cost a page. */
async function readPending(port: MessagePort, first: ReadRequest): Promise<void> {
  const waiting = [first];
  let replies: ReadReply[] = [];
  let repliedAt = performance.now();
  for (let request; (request = waiting.shift());) {
    replies.push({ id: request.id, result: await readBody(request.task) });
    for (let next; (next = receiveMessageOnPort(port));) waiting.push(next.message as ReadRequest);
    if (waiting.length > 2 * replies.length && performance.now() - repliedAt < MAX_BATCH_DELAY_MS) continue;
    port.postMessage(replies);
    replies = [];
    repliedAt = performance.now();
  }
}

const port = parentPort;
port?.on('message', (request: ReadRequest) => void readPending(port, request));

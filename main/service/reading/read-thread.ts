// The entry of a reading thread, built to dist/read-thread.js.
import { parentPort, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import { readBody } from './read-body.ts';
import type { Answer, Question } from './thread-handle.ts';

const LONGEST_HOLD_MS = 20;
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

/** Reads all that waits. While much does, answers go back in groups, which the engine settles at less cost a page. */
async function workOff(port: MessagePort, first: Question): Promise<void> {
  const waiting = [first];
  let answers: Answer[] = [];
  let answeredAt = performance.now();
  for (let question; (question = waiting.shift());) {
    answers.push({ id: question.id, reading: await readBody(question.task) });
    for (let next; (next = receiveMessageOnPort(port));) waiting.push(next.message as Question);
    if (waiting.length > 2 * answers.length && performance.now() - answeredAt < LONGEST_HOLD_MS) continue;
    port.postMessage(answers);
    answers = [];
    answeredAt = performance.now();
  }
}

const port = parentPort;
port?.on('message', (question: Question) => void workOff(port, question));

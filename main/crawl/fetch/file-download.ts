import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { messageOf } from '../../../shared/problem.ts';
import { SNIFF_BYTES, type BodyPlan } from './body-plan.ts';
import { doubtfulLength, endsInLength } from './declared-length.ts';
import { codingsOf, decompressing, marksItsEnd } from './decompress.ts';
import { codeOf, permanentFailure, transientFailure } from './failures.ts';
import type { FetchFailure, FileSink, SavedFile } from './types.ts';

export interface FilePlan {
  sink: FileSink;
  limit: number;
  /** Set where the body may hold text, as a PDF does. If it fits this plan, it is returned for parsing, not saved. */
  text: BodyPlan | undefined;
  /** Called for each chunk on the wire. The download waits for a returned promise. */
  onChunk(bytes: number): Promise<void> | undefined;
  /** Pauses the timeout while the disk is waited for. */
  withoutTimeout<Result>(work: Promise<Result>): Promise<Result>;
}

/** A body that states no length may be a stream without end, and radio plays at up to 32 kB a second. */
const MIN_BYTES_PER_SECOND = { withLength: 1024, withoutLength: 32 * 1024 };

/** How much these bytes add to the timeout. A large file may take hours, but one that drips must run out of time. */
export function timeEarnedMs(bytes: number, { headers }: IncomingMessage): number {
  return (1000 * bytes) / MIN_BYTES_PER_SECOND[headers['content-length'] ? 'withLength' : 'withoutLength'];
}

async function* received(stream: Readable, incoming: IncomingMessage, plan: FilePlan): AsyncGenerator<Buffer> {
  const declaredLength = doubtfulLength(incoming);
  let [start, latest]: [Buffer, Buffer[]] = [Buffer.alloc(0), []];
  let length = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    await plan.onChunk(chunk.length);
    if (length < SNIFF_BYTES) start = Buffer.concat([start, chunk]);
    latest = [...latest.slice(-3), chunk];
    length += chunk.length;
    yield chunk;
    if (length < declaredLength && endsInLength(latest, declaredLength)) break;
  }
  if (length < declaredLength && !marksItsEnd(start, codingsOf(incoming.headers['content-encoding'])))
    throw Object.assign(new Error('the body is cut short'), { code: 'Z_BUF_ERROR' });
}

/** Streams a body of any size to its sink, decompressed. */
export async function downloadFile(
  stream: Readable,
  incoming: IncomingMessage,
  plan: FilePlan,
): Promise<Buffer | SavedFile | FetchFailure> {
  const { sink, limit, text } = plan;
  const { headers } = incoming;
  const tooLarge = permanentFailure('too-large', { maxBytes: limit });
  if (Number(headers['content-length']) > limit) return tooLarge;
  const buffered: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of decompressing(received(stream, incoming, plan), codingsOf(headers['content-encoding']))) {
      if ((bytes += chunk.length) > limit) return tooLarge;
      buffered.push(chunk);
      if (bytes > (text?.limit ?? 0))
        for (const piece of buffered.splice(0)) await plan.withoutTimeout(sink.add(piece));
    }
  } catch (error) {
    const damaged = /^(Z_(?!BUF)|ERR__ERROR|$)/.test(codeOf(error)) && !stream.errored;
    return damaged
      ? permanentFailure('bad-response', { detail: messageOf(error) })
      : transientFailure('body-cut-short');
  }
  const rest = Buffer.concat(buffered);
  if (text && bytes <= text.limit && (text.accepts?.(rest.subarray(0, SNIFF_BYTES)) ?? true)) return rest;
  await plan.withoutTimeout(sink.add(rest));
  return plan.withoutTimeout(sink.finish());
}

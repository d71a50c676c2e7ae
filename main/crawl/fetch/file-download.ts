import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { messageOf } from '../../../shared/problem.ts';
import { SNIFF_BYTES, type BodyPlan } from './body-plan.ts';
import { codingsOf, decompressing } from './decompress.ts';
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
  withoutTimeout(work: Promise<void>): Promise<void>;
}

async function* watched(stream: Readable, { onChunk }: FilePlan): AsyncGenerator<Buffer> {
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    await onChunk(chunk.length);
    yield chunk;
  }
}

/** Streams a body of any size to its sink, decompressed. */
export async function downloadFile(
  stream: Readable,
  { headers }: IncomingMessage,
  plan: FilePlan,
): Promise<Buffer | SavedFile | FetchFailure> {
  const { sink, limit, text } = plan;
  const tooLarge = permanentFailure('too-large', { maxBytes: limit });
  if (Number(headers['content-length']) > limit) return tooLarge;
  const buffered: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of decompressing(watched(stream, plan), codingsOf(headers['content-encoding']))) {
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
  return sink.finish();
}

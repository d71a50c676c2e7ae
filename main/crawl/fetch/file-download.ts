import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { messageOf } from '../../../shared/problem.ts';
import { SNIFF_BYTES, type BodyPlan } from './body-plan.ts';
import { codingsOf, decompressing } from './decompress.ts';
import { codeOf, lastingFailure, transientFailure } from './failures.ts';
import type { FetchFailure, FileSink, SavedFile } from './types.ts';

export interface FilePlan {
  keeper: FileSink;
  limit: number;
  /** Where the body may hold text: within this plan it is handed back to be read, like any page's. */
  text: BodyPlan | undefined;
  /** Called for each chunk on the wire. The download waits for a returned promise. */
  onChunk(bytes: number): Promise<void> | undefined;
  /** Stops the clock while the disk is waited for. */
  meanwhile(work: Promise<void>): Promise<void>;
}

async function* watched(stream: Readable, { onChunk }: FilePlan): AsyncGenerator<Buffer> {
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    await onChunk(chunk.length);
    yield chunk;
  }
}

/** Hands a body of any size to its keeper as it arrives, with its Content-Encoding undone. */
export async function downloadFile(
  stream: Readable,
  { headers }: IncomingMessage,
  plan: FilePlan,
): Promise<Buffer | SavedFile | FetchFailure> {
  const { keeper, limit, text } = plan;
  const tooLarge = lastingFailure('too-large', { maxBytes: limit });
  if (Number(headers['content-length']) > limit) return tooLarge;
  const held: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of decompressing(watched(stream, plan), codingsOf(headers['content-encoding']))) {
      if ((bytes += chunk.length) > limit) return tooLarge;
      held.push(chunk);
      if (bytes > (text?.limit ?? 0)) for (const piece of held.splice(0)) await plan.meanwhile(keeper.add(piece));
    }
  } catch (error) {
    const damaged = /^(Z_(?!BUF)|ERR__ERROR|$)/.test(codeOf(error)) && !stream.errored;
    return damaged ? lastingFailure('bad-response', { detail: messageOf(error) }) : transientFailure('body-cut-short');
  }
  const rest = Buffer.concat(held);
  if (text && bytes <= text.limit && (text.accepts?.(rest.subarray(0, SNIFF_BYTES)) ?? true)) return rest;
  await plan.meanwhile(keeper.add(rest));
  return keeper.finish();
}

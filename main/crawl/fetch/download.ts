import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { messageOf } from '../../../shared/problem.ts';
import { SNIFF_BYTES, type BodyPlan } from './body-plan.ts';
import { codingsOf, decompress, peek } from './decompress.ts';
import { codeOf, permanentFailure, transientFailure } from './failures.ts';
import type { FetchFailure, FetchRequest } from './types.ts';

/** Null: the first bytes showed that it holds no text. */
type Download = Buffer | null | FetchFailure;

type OnChunk = NonNullable<FetchRequest['onBytes']>;

/** Reads and decompresses a body by its plan. The caller must destroy a stream that was not read to its end. */
export async function download(
  stream: Readable,
  { headers }: IncomingMessage,
  plan: BodyPlan,
  onChunk: OnChunk,
): Promise<Download> {
  const { limit, need, accepts } = plan;
  const codings = codingsOf(headers['content-encoding']);
  const tooLarge = (): FetchFailure => permanentFailure('too-large', { maxBytes: limit });
  // Compression can add a little to a body that is just within the limit.
  const wireLimit = codings.length > 0 ? limit + 1024 : limit;
  if (need === 'whole' && !accepts && Number(headers['content-length']) > wireLimit) return tooLarge();

  const received = await receive(stream, wireLimit, onChunk, accepts && ((start) => accepts(peek(start, codings))));
  if (!Buffer.isBuffer(received)) return received;
  const partial = received.length > wireLimit;
  if (partial && need === 'whole') return tooLarge();
  try {
    const body = codings.length > 0 ? await decompress(received, codings, limit, partial) : received;
    if (body.length <= limit) return body;
    return need === 'whole' ? tooLarge() : body.subarray(0, limit);
  } catch (error) {
    if (codeOf(error) === 'Z_BUF_ERROR') return transientFailure('body-cut-short');
    return permanentFailure('bad-response', { detail: messageOf(error) });
  }
}

/** Resolves at the stream's end, or as soon as there are more than `limit` bytes. */
function receive(stream: Readable, limit: number, onChunk: OnChunk, accepts: BodyPlan['accepts']): Promise<Download> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let length = 0;
    let waiting: Promise<void> | undefined;

    const isRefused = (): boolean => {
      const test = accepts;
      accepts = undefined;
      return test !== undefined && !test(Buffer.concat(chunks, Math.min(length, SNIFF_BYTES)));
    };
    const finish = (result: Download): void => {
      stream.off('data', onData).off('end', onEnd);
      resolve(waiting ? waiting.then(() => result) : result);
    };
    const onEnd = (): void => finish(isRefused() ? null : Buffer.concat(chunks, length));
    const onData = (chunk: Buffer): void => {
      chunks.push(chunk);
      length += chunk.length;
      waiting = onChunk(chunk.length)?.then(() => void stream.resume());
      if (waiting) stream.pause();
      if (length > limit) onEnd();
      else if (length >= SNIFF_BYTES && isRefused()) finish(null);
    };
    const onError = (): void => finish(transientFailure('body-cut-short'));

    if (stream.destroyed) onError();
    else stream.on('data', onData).on('end', onEnd).on('error', onError);
  });
}

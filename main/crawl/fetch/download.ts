import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { messageOf } from '../../../shared/problem.ts';
import { signatureOf } from '../../page/documents/signature.ts';
import { SNIFF_BYTES, startsLikeFile, type BodyPlan } from './body-plan.ts';
import { doubtfulLength, endsInLength } from './declared-length.ts';
import { codingsOf, decompress, marksItsEnd, peek } from './decompress.ts';
import { codeOf, permanentFailure, transientFailure } from './failures.ts';
import type { FetchFailure, FetchRequest } from './types.ts';

/** Null: the first bytes showed that it holds no text. A document past the limit is left unread, which is no failure. */
type Download = Buffer | null | 'oversized-document' | FetchFailure;

type OnChunk = NonNullable<FetchRequest['onBytes']>;

interface Receiving {
  limit: number;
  onChunk: OnChunk;
  accepts: BodyPlan['accepts'];
  /** Of a compressed body; otherwise 0. */
  declaredLength: number;
}

/** Reads and decompresses a body by its plan. The caller must destroy a stream that was not read to its end. */
export async function download(
  stream: Readable,
  incoming: IncomingMessage,
  plan: BodyPlan,
  onChunk: OnChunk,
): Promise<Download> {
  const { limit, need, accepts } = plan;
  const { headers } = incoming;
  const codings = codingsOf(headers['content-encoding']);
  const declaredLength = Number(headers['content-length']);
  const tooLarge = (start?: Buffer): Download => {
    if (plan.isDocument || (start && signatureOf(start))) return 'oversized-document';
    const failure = permanentFailure('too-large', { maxBytes: limit });
    return plan.isFile || (start && startsLikeFile(start)) ? { ...failure, isFile: true } : failure;
  };
  // Compression can add a little to a body that is just within the limit.
  const wireLimit = codings.length > 0 ? limit + 1024 : limit;
  const isDeclaredTooLarge = need === 'whole' && declaredLength > wireLimit;
  if (isDeclaredTooLarge && !accepts) return tooLarge();

  const received = await receive(stream, {
    // The first bytes still tell a document that is too large from a file that we would not read.
    limit: isDeclaredTooLarge ? SNIFF_BYTES : wireLimit,
    onChunk,
    accepts: accepts && ((start) => [peek(start, codings)].every((bytes) => bytes === null || accepts(bytes))),
    declaredLength: doubtfulLength(incoming),
  });
  if (!received) return null;
  const { bytes, isCut } = received;
  if (isCut && !marksItsEnd(bytes, codings)) return transientFailure('body-cut-short');
  const partial = isDeclaredTooLarge || bytes.length > wireLimit;
  if (partial && need === 'whole') return tooLarge(peek(bytes.subarray(0, SNIFF_BYTES), codings) ?? bytes);
  try {
    const body = codings.length > 0 ? await decompress(bytes, codings, limit, partial) : bytes;
    if (body.length <= limit) return body;
    return need === 'whole' ? tooLarge(body) : body.subarray(0, limit);
  } catch (error) {
    if (isCut || codeOf(error) === 'Z_BUF_ERROR') return transientFailure('body-cut-short');
    return permanentFailure('bad-response', { detail: messageOf(error) });
  }
}

/** Resolves at the stream's end, or as soon as there are more than `limit` bytes. Null if `accepts` refuses it. */
function receive(stream: Readable, options: Receiving): Promise<{ bytes: Buffer; isCut: boolean } | null> {
  const { limit, onChunk, declaredLength } = options;
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let { accepts } = options;
    let length = 0;
    let waiting: Promise<void> | undefined;

    const isRefused = (): boolean => {
      const test = accepts;
      accepts = undefined;
      return test !== undefined && !test(Buffer.concat(chunks, Math.min(length, SNIFF_BYTES)));
    };
    const finish = (isCut: boolean, refused = !isCut && isRefused()): void => {
      stream.off('data', onData).off('end', onEnd);
      const result = refused ? null : { bytes: Buffer.concat(chunks, length), isCut };
      resolve(waiting ? waiting.then(() => result) : result);
    };
    const onEnd = (): void => finish(length < declaredLength);
    const onData = (chunk: Buffer): void => {
      chunks.push(chunk);
      length += chunk.length;
      waiting = onChunk(chunk.length)?.then(() => void stream.resume());
      if (waiting) stream.pause();
      if (length > limit) finish(false);
      else if (length >= SNIFF_BYTES && isRefused()) finish(false, true);
      else if (length < declaredLength && endsInLength(chunks, declaredLength)) finish(true);
    };

    if (stream.destroyed) finish(true);
    else
      stream
        .on('data', onData)
        .on('end', onEnd)
        .on('error', () => finish(true));
  });
}

// Answers a browser's requests from a crawl. The window and the replay server both stand on this.
import type { Language } from '../../shared/codes/phrases.ts';
import type { Service } from '../../shared/commands.ts';
import type { ReplayAnswer, StoredAnswer } from '../../shared/replay.ts';
import { postHref } from '../url/post.ts';
import { missingPage } from './missing-page.ts';
import { JSONP_CALLBACK } from './spellings.ts';

/** A larger body is an upload, which no crawl has made. */
const MAX_POST_BYTES = 2 ** 20;
const MAX_JSONP_BYTES = 8 * 2 ** 20;

/** The address under which a crawl would have stored the answer to a request for `url`. Null if none could have. */
export async function addressOfRequest(url: string, { method, headers, body }: Request): Promise<string | null> {
  if (method === 'GET' || method === 'HEAD') return url;
  if (method !== 'POST') return null;
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > MAX_POST_BYTES) return null;
    chunks.push(chunk);
  }
  return postHref({ url, type: headers.get('content-type') ?? '', body: Buffer.concat(chunks).toString() });
}

/** From `start` up to `end`, which is not included. Null for the whole body, as for several ranges at once. */
export function parseRange(header: string | null, bytes: number): { start: number; end: number } | null {
  const [, first = '', last = ''] = /^bytes=(\d*)-(\d*)$/i.exec(header ?? '') ?? [];
  if (first === '') return last === '' ? null : { start: Math.max(0, bytes - Number(last)), end: bytes };
  if (last !== '' && Number(last) < Number(first)) return null;
  return { start: Number(first), end: last === '' ? bytes : Math.min(bytes, Number(last) + 1) };
}

const callbackIn = (url: string): string | undefined =>
  url
    .split(/[?&]/)
    .map((parameter) => JSONP_CALLBACK.exec(parameter)?.[1])
    .find(Boolean);

export class SavedSite {
  constructor(
    private readonly service: Pick<Service, 'replayAnswer' | 'replayBytes'>,
    private readonly crawl: string,
    /** Undefined for the latest. */
    public visit?: number,
  ) {}

  answer(url: string): Promise<ReplayAnswer> {
    return this.service.replayAnswer({ crawl: this.crawl, url, visit: this.visit });
  }

  async read(answer: StoredAnswer): Promise<Buffer> {
    return Buffer.from(await new Response(this.stream(answer, 0, answer.bytes)).arrayBuffer());
  }

  /** `startHref` is where the page that stands in for a missing one links to. */
  async respond(
    answer: ReplayAnswer,
    asked: { url: string; range: string | null; language: Language; startHref: string },
  ): Promise<Response> {
    if (answer.kind === 'redirect') {
      // A browser would remember a permanent redirect, also for another visit or crawl.
      const status = answer.status >= 307 ? 307 : 302;
      return new Response(null, { status, headers: { location: answer.location } });
    }
    if (answer.kind === 'missing') {
      const headers = { 'content-type': 'text/html; charset=utf-8' };
      return new Response(missingPage(answer, asked.language, asked.startHref), { status: 404, headers });
    }
    const { status, bytes } = answer;
    const headers = new Headers(answer.headers);
    if (status === 204 || status === 205) return new Response(null, { status, headers });
    const [stored, wanted] = [callbackIn(answer.url), callbackIn(asked.url)];
    if (stored && wanted && stored !== wanted && bytes <= MAX_JSONP_BYTES) {
      const script = (await this.read(answer)).toString('latin1').replaceAll(stored, () => wanted);
      return new Response(Buffer.from(script, 'latin1'), { headers });
    }
    const range = parseRange(asked.range, bytes);
    if (range && range.start >= range.end)
      return new Response(null, { status: 416, headers: { 'content-range': `bytes */${bytes}` } });
    const { start, end } = range ?? { start: 0, end: bytes };
    headers.set('accept-ranges', 'bytes');
    headers.set('content-length', String(end - start));
    if (range) headers.set('content-range', `bytes ${start}-${end - 1}/${bytes}`);
    return new Response(this.stream(answer, start, end), { status: range ? 206 : 200, headers });
  }

  /** Reads one part at a time, and only when the browser has taken the one before. */
  private stream({ body, bytes }: StoredAnswer, from: number, end: number): ReadableStream<Uint8Array> {
    let start = from;
    const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
      if (body === null || start >= end) return controller.close();
      const { base64 } = await this.service.replayBytes({ crawl: this.crawl, body, bytes, start });
      const piece = Buffer.from(base64, 'base64').subarray(0, end - start);
      if (piece.length === 0) return controller.error(new Error('The stored file was deleted while it was read.'));
      start += piece.length;
      controller.enqueue(piece);
    };
    return new ReadableStream({ pull }, { highWaterMark: 0 });
  }
}

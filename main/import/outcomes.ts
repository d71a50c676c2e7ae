// Makes of a capture what the engine's downloader and reader make of a request, so that it is committed like one.
import { buffer } from 'node:stream/consumers';
import type { Policy } from '../crawl/admission/policy.ts';
import { StoredFile } from '../crawl/assets/stored-file.ts';
import type { Outcome } from '../crawl/commit/outcome.ts';
import { planRequest } from '../crawl/engine/request-plan.ts';
import { readTask } from '../crawl/engine/response-reader.ts';
import { needsStored } from '../crawl/engine/visitor.ts';
import { planBody, SNIFF_BYTES } from '../crawl/fetch/body-plan.ts';
import { decodeLocation } from '../crawl/fetch/headers.ts';
import { isSuccess } from '../crawl/fetch/results.ts';
import type { FetchResponse } from '../crawl/fetch/types.ts';
import type { BodyReader, ReadResult } from '../crawl/read-result.ts';
import type { Batch } from '../model/batch.ts';
import { listsPages, type ClaimedUrl } from '../model/records.ts';
import { decompress } from '../util/compression.ts';
import { headerValue, withoutBodyHeaders } from '../util/headers.ts';
import type { Capture } from './capture.ts';
import type { OpenFiles } from './read/byte-source.ts';
import { decodedBody } from './read/payload.ts';
import type { ImportStore } from './storage.ts';

/** A weekly recrawl rightly repeats every body, so a repeat counts for less towards the limit on unpacking. */
const REVISIT_WEIGHT = 0.1;

export interface OutcomeSetup {
  files: OpenFiles;
  policy: Policy;
  store: ImportStore;
  reader: BodyReader;
  write(batch: Batch): Promise<void>;
}

/** Text comes back whole, to be parsed. Anything else, of any size, goes to the store a part at a time. */
async function bodyOf(
  setup: OutcomeSetup,
  url: ClaimedUrl,
  capture: Capture,
): Promise<Pick<FetchResponse, 'body' | 'file'>> {
  const { files, policy, write } = setup;
  const request = { purpose: planRequest(policy, url, write).purpose, stylesheets: policy.settings.assets !== 'off' };
  const text = planBody(request, new URL(url.href), capture, policy.settings.maxBytes);
  const sink = new StoredFile(policy.agent, write);
  const mayKeep = sink.mayKeep(capture.headers);
  const buffered: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of decodedBody(files, capture.payload)) {
    buffered.push(chunk);
    files.limit.count(chunk.length * (capture.revisit ? REVISIT_WEIGHT : 1));
    if ((bytes += chunk.length) <= (text?.limit ?? 0)) continue;
    // A small record may unpack to any size.
    if (!mayKeep || bytes > Math.max(policy.settings.maxFileBytes, capture.payload.length)) {
      await sink.drop();
      return { body: null };
    }
    for (const piece of buffered.splice(0)) await sink.add(piece);
    await files.pause();
  }
  const rest = Buffer.concat(buffered);
  if (text && bytes <= text.limit && (text.accepts?.(rest.subarray(0, SNIFF_BYTES)) ?? true)) return { body: rest };
  if (!mayKeep || (bytes === 0 && capture.status !== 200)) return { body: null };
  await sink.add(rest);
  return { body: null, file: await sink.finish() };
}

/** `capture` must have been resolved. */
export async function responseOf(setup: OutcomeSetup, url: ClaimedUrl, capture: Capture): Promise<FetchResponse> {
  const { status, headers, requestHeaders, at: startedAt, ms: responseMs, revisit } = capture;
  const location = headerValue(headers, 'location');
  const head = { kind: 'response', requestHeaders, startedAt, responseMs, setCookie: false } as const;
  if (revisit?.isNotModified && url.earlier && url.earlier.state !== 'redirected') {
    return { ...head, status: 304, headers: withoutBodyHeaders(headers), location: null, body: null };
  }
  const body = await bodyOf(setup, url, capture);
  return { ...head, status, headers, location: location === undefined ? null : decodeLocation(location), ...body };
}

/** Parses the body in a reading thread. A page that was rendered is read from its DOM, and no script is run. */
export async function outcomeOf(
  setup: OutcomeSetup,
  url: ClaimedUrl,
  { dom }: Capture,
  result: FetchResponse,
): Promise<Outcome> {
  const { files, policy, store, reader } = setup;
  const read = (body: Uint8Array, headers = result.headers): Promise<ReadResult> =>
    reader.read(readTask(policy, url, headers, body, listsPages(url.role)));
  let parsed: ReadResult | null = null;
  if (isSuccess(result) && result.body && dom && dom.length <= policy.settings.maxBytes) {
    parsed = await read(await buffer(decodedBody(files, dom)));
    parsed = parsed.kind === 'page' ? { ...parsed, rendering: { kind: 'rendered', refused: null } } : null;
  }
  if (isSuccess(result) && result.body) parsed ??= await read(result.body);
  const version = needsStored(url, parsed, false) ? await store.views.capture(url.id) : null;
  const stored = version ? await read(decompress(version.packed), version.headers) : undefined;
  return { url, order: 0, result, parsed, stored };
}

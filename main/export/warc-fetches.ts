// The records of one stored fetch, and which of them may refer to an earlier record for their body.
import { CrawldeckError } from '../../shared/problem.ts';
import type { Scratch, ScratchTable } from '../model/scratch.ts';
import { ALIAS_FIELD, RESPONSE_MS_FIELD } from '../model/warc-fields.ts';
import { withoutFragment } from '../url/canonical.ts';
import { isPost, withoutPost } from '../url/post.ts';
import { checksumOf, decompress } from '../util/compression.ts';
import { headerValues } from '../util/headers.ts';
import type { ExportViews, StoredFetch } from './storage.ts';
import { lacksBytes, refreshedHead, requestMessage, responseHead } from './warc-http.ts';
import { measure, newRecordId, record, type Fields, type Measure, type Payload } from './warc-record.ts';

const PROFILES = 'http://netpreserve.org/warc/1.1/revisit';
const NO_HEAD = Buffer.alloc(0);
/** wabac.js answers a revisit in a WARC with its original's head, so the two must agree in all that changes a page. */
const MEANINGFUL_HEADERS = ['content-type', 'content-disposition', 'refresh', 'link', 'access-control-allow-origin'];

/** The record that holds a body. */
interface Original extends Measure {
  id: string;
  url: string;
  date: string;
}

/** A `response` or `revisit` record that has been written. `length` is that of its gzip member. */
export interface WrittenCapture {
  fetch: StoredFetch;
  isRevisit: boolean;
  digest: string;
  length: number;
}

/**
 * Equal for responses that one record can stand for. Null for a redirect or an error, whose meaning lies in its head
 * (nginx sends one body with every redirect), and for a POST, which a revisit's URL could not tell from another.
 */
function identityOf(fetch: StoredFetch): string | null {
  const { url, status, body, bytes, responseHeaders } = fetch;
  if (status !== 200 || body === null || bytes === 0 || isPost(url) || lacksBytes(fetch)) return null;
  const meaning = MEANINGFUL_HEADERS.map((name) => headerValues(responseHeaders, name));
  return checksumOf(Buffer.from(JSON.stringify([body, meaning])));
}

function revisitOf({ id, url, date }: Original, status: number): Fields {
  return {
    'WARC-Type': 'revisit',
    'WARC-Profile': `${PROFILES}/${status === 304 ? 'server-not-modified' : 'identical-payload-digest'}`,
    'WARC-Refers-To': id,
    'WARC-Refers-To-Target-URI': url,
    'WARC-Refers-To-Date': date,
  };
}

/** A body is read several times: for two digests and to be written. Its first part, mostly all, is unpacked once. */
export function payloadOf(views: ExportViews, checksum: string | null, url: string): Payload {
  if (checksum === null) return () => [];
  let first: Buffer | undefined;
  return async function* () {
    const packed = first ?? (await views.bodyPart(checksum, 0));
    if (!packed) throw new CrawldeckError('no-cached-copy', { url });
    yield (first ??= decompress(packed));
    for (let position = 1, part; (part = await views.bodyPart(checksum, position)); position++) yield decompress(part);
  };
}

export class FetchWriter {
  private readonly originals: ScratchTable<Original>;
  /** By a URL's key: what a 304 confirms. */
  private readonly latest: ScratchTable<Pick<StoredFetch, 'status' | 'responseHeaders'> & { original: Original }>;

  constructor(
    private readonly views: ExportViews,
    scratch: Scratch,
    private readonly infoId: string,
    private readonly onCapture: (capture: WrittenCapture) => void,
  ) {
    this.originals = scratch.table();
    this.latest = scratch.table();
  }

  /** Returns false if the fetch is left out. `payload` is its body. */
  async *recordsOf(fetch: StoredFetch, payload: Payload): AsyncGenerator<Buffer, boolean> {
    const { url, dom, ms } = fetch;
    const id = yield* this.answer(fetch, payload, { [RESPONSE_MS_FIELD]: String(ms) });
    if (id === null) return false;
    const common = this.commonFields(fetch);
    const request = { 'WARC-Concurrent-To': id, 'Content-Type': 'application/http;msgtype=request' };
    yield* record({ 'WARC-Type': 'request', ...common, ...request }, requestMessage(fetch));
    if (dom === null) return true;
    const conversion = { 'WARC-Refers-To': id, 'Content-Type': 'text/html; charset=utf-8' };
    yield* record({ 'WARC-Type': 'conversion', ...common, ...conversion }, NO_HEAD, payloadOf(this.views, dom, url));
    return true;
  }

  /** Repeats a fetch's answer under another address. It has no request, since none was made. */
  async *aliasOf(fetch: StoredFetch, alias: string): AsyncGenerator<Buffer> {
    const payload = payloadOf(this.views, fetch.body, fetch.url);
    yield* this.answer({ ...fetch, url: alias, key: alias }, payload, { [ALIAS_FIELD]: fetch.url });
  }

  private commonFields({ at, url }: StoredFetch): Fields & { 'WARC-Date': string } {
    const date = new Date(at).toISOString();
    return { 'WARC-Date': date, 'WARC-Target-URI': withoutPost(url), 'WARC-Warcinfo-ID': this.infoId };
  }

  /** Returns the record's id. Null if there is none. */
  private async *answer(fetch: StoredFetch, payload: Payload, extra: Fields): AsyncGenerator<Buffer, string | null> {
    const { key, url, status, body } = fetch;
    const confirmed = status === 304 ? this.latest.get(key) : undefined;
    // In a replay, a 200 without its body would pass for the real file, and a 304 needs an earlier record to refer to.
    if (status === 304 ? !confirmed : status < 300 && body === null && lacksBytes(fetch)) return null;

    const [id, common, identity] = [newRecordId(), this.commonFields(fetch), identityOf(fetch)];
    const earlier = confirmed?.original ?? (identity === null ? undefined : this.originals.get(identity));
    const original = earlier ?? {
      id,
      url: withoutFragment(url),
      date: common['WARC-Date'],
      ...(await measure(payload)),
    };
    const { status: shown, responseHeaders } = confirmed ? refreshedHead(confirmed, fetch) : fetch;
    const served = { status: shown, responseHeaders };
    if (identity !== null && !earlier) this.originals.set(identity, original);
    if (shown < 300 && !isPost(url)) this.latest.set(key, { ...served, original });

    const fields = {
      ...(earlier ? revisitOf(earlier, status) : { 'WARC-Type': 'response' }),
      ...common,
      'WARC-Record-ID': id,
      'Content-Type': 'application/http;msgtype=response',
      'WARC-Payload-Digest': original.digest,
      'WARC-Truncated': !earlier && lacksBytes(fetch) ? 'length' : undefined,
      ...extra,
    };
    let length = 0;
    for await (const part of record(fields, responseHead(served, original.bytes), earlier ? undefined : payload)) {
      length += part.length;
      yield part;
    }
    const { digest } = original;
    this.onCapture({ fetch: { ...fetch, ...served }, isRevisit: earlier !== undefined, digest, length });
    return id;
  }
}

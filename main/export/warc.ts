import { LRUCache } from 'lru-cache';
import { CrawldeckError } from '../../shared/problem.ts';
import { VERSION } from '../../shared/version.ts';
import type { Policy } from '../crawl/admission/policy.ts';
import { rowsOf } from '../model/paging.ts';
import { isPost, withoutPost } from '../url/post.ts';
import { decompress } from '../util/compression.ts';
import type { ExportViews, StoredFetch } from './storage.ts';
import { lacksBytes, requestMessage, responseHead } from './warc-http.ts';
import { measure, newRecordId, record, type Fields, type Measure, type Payload } from './warc-record.ts';

/** Of bodies, and of URLs. A body that was evicted is written again in full; a 304 of an evicted URL is left out. */
const MAX_CACHED_ORIGINALS = 1_000_000;
const FETCHES_PER_READ = 200;
const PROFILES = 'http://netpreserve.org/warc/1.1/revisit';
const NO_HEAD = Buffer.alloc(0);

/** The record that holds a body. */
interface Original extends Measure {
  id: string;
  url: string;
  date: string;
}

// With `max` in place of `maxSize`, the cache would allocate all its entries at once.
const originalsCache = (): LRUCache<string, Original> =>
  new LRUCache({ maxSize: MAX_CACHED_ORIGINALS, sizeCalculation: () => 1 });

function infoOf({ config, settings }: Policy): Buffer {
  const fields = {
    software: `Crawldeck/${VERSION}`,
    format: 'WARC File Format 1.1',
    isPartOf: config.name.replace(/\p{Cc}+/gu, ' '),
    robots: settings.ignoreRobots.length > 0 ? `obey, except on ${settings.ignoreRobots.join(', ')}` : 'obey',
  };
  return Buffer.from(Object.entries(fields).reduce((text, [name, value]) => `${text}${name}: ${value}\r\n`, ''));
}

/** Every stored fetch, oldest first, as WARC 1.1. */
export async function* warcFile({ views, policy }: { views: ExportViews; policy: Policy }): AsyncGenerator<Buffer> {
  const infoId = newRecordId();
  const info = { 'WARC-Type': 'warcinfo', 'WARC-Record-ID': infoId, 'WARC-Date': new Date().toISOString() };
  yield* record({ ...info, 'Content-Type': 'application/warc-fields' }, infoOf(policy));
  const writer = new FetchWriter(views, infoId);
  for await (const fetch of rowsOf((after) => views.fetches(after, FETCHES_PER_READ))) {
    if (!fetch.withheld && policy.blockedBy({ key: fetch.key, href: fetch.url }) === null)
      yield* writer.recordsOf(fetch);
  }
}

class FetchWriter {
  private readonly byBody = originalsCache();
  private readonly byUrl = originalsCache();

  constructor(
    private readonly views: ExportViews,
    private readonly infoId: string,
  ) {}

  async *recordsOf(fetch: StoredFetch): AsyncGenerator<Buffer> {
    const { key, url, status, body, dom } = fetch;
    const earlier = status === 304 ? this.byUrl.get(key) : body === null ? undefined : this.byBody.get(body);
    // In a replay, a 200 without its body would pass for the real file, and a 304 needs an earlier record to refer to.
    if (status === 304 ? !earlier : status < 300 && body === null && lacksBytes(fetch)) return;

    const id = newRecordId();
    const date = new Date(fetch.at).toISOString();
    const common = { 'WARC-Date': date, 'WARC-Target-URI': withoutPost(url), 'WARC-Warcinfo-ID': this.infoId };
    const response = { ...common, 'WARC-Record-ID': id, 'Content-Type': 'application/http;msgtype=response' };
    const payload = this.payloadOf(body, url);
    const original = earlier ?? { id, url, date, ...(await measure(payload)) };
    // A revisit names its original by URL, which does not tell one POST from another.
    if (body !== null && !isPost(url)) this.byBody.set(body, original);
    if (status < 300 && !isPost(url)) this.byUrl.set(key, original);

    const head = responseHead(fetch, original.bytes);
    const digest = { 'WARC-Payload-Digest': original.digest };
    if (earlier) yield* record({ ...revisitOf(earlier, status), ...response, ...digest }, head);
    else {
      const truncated = { 'WARC-Truncated': lacksBytes(fetch) ? 'length' : undefined };
      yield* record({ 'WARC-Type': 'response', ...response, ...digest, ...truncated }, head, payload);
    }
    const request = { 'WARC-Concurrent-To': id, 'Content-Type': 'application/http;msgtype=request' };
    yield* record({ 'WARC-Type': 'request', ...common, ...request }, requestMessage(fetch));
    if (dom === null) return;
    const conversion = { 'WARC-Refers-To': id, 'Content-Type': 'text/html; charset=utf-8' };
    yield* record({ 'WARC-Type': 'conversion', ...common, ...conversion }, NO_HEAD, this.payloadOf(dom, url));
  }

  /** A body is read three times: for two digests and to be written. Its first part, mostly all, is unpacked once. */
  private payloadOf(checksum: string | null, url: string): Payload {
    if (checksum === null) return () => [];
    const { views } = this;
    let first: Buffer | undefined;
    return async function* () {
      const packed = await views.bodyPart(checksum, 0);
      if (!packed) throw new CrawldeckError('no-cached-copy', { url });
      yield (first ??= decompress(packed));
      for (let position = 1, part; (part = await views.bodyPart(checksum, position)); position++)
        yield decompress(part);
    };
  }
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

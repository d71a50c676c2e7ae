// One answer that an archive holds, made from its record and that of its request.
import type { ImportLoss } from '../../shared/import.ts';
import type { HeaderList } from '../../shared/urls.ts';
import { isPartialContent } from '../crawl/fetch/body-plan.ts';
import { FRAMING_HEADERS, ORIGINAL_PREFIX, RESPONSE_MS_FIELD } from '../model/warc-fields.ts';
import { contentTypeOf, mediaTypeOf } from '../page/sniff.ts';
import type { Address } from '../url/address.ts';
import { toAddress } from '../url/canonical.ts';
import { postHref } from '../url/post.ts';
import { withRouteOf } from '../url/routes.ts';
import { headerValue } from '../util/headers.ts';
import type { Extent } from './read/cursor.ts';
import { parseDigest } from './read/digests.ts';
import { parseRequest, parseResponse } from './read/http-message.ts';
import type { Payload } from './read/payload.ts';
import { withoutBrackets, type WarcRecord } from './read/warc-records.ts';

/** A request's body becomes part of its address, so a longer one is cut. */
const MAX_POST_BYTES = 32 * 1024;
const PASSWORD_FIELD =
  /(?:pass(?:word|wd|code|phrase)?|pwd?|secret|api_?key|(?:access|refresh|id)_?token)(?:\d|%5D|\])?(?:=|"\s*[:\r])/i;

export interface Capture {
  url: Address;
  at: number;
  ms: number;
  /** 0 for a revisit with no head of its own. */
  status: number;
  headers: HeaderList;
  requestHeaders: HeaderList;
  /** Of the body, if the record gives one. */
  digest?: string;
  payload: Payload;
  /** Set where another record holds the body. */
  revisit?: { id?: string; key?: string; at?: number; isNotModified: boolean };
  /** What a browser made of the page. */
  dom?: Extent;
  place: Pick<ImportLoss, 'file' | 'offset'>;
  /** Numbers the files, and within one the parts that each begin with a `warcinfo` record. */
  run: number;
  /** Crawldeck wrote it, and has said when its visits began and where. */
  isOwn: boolean;
}

/** What the file has said before this record. `at` stands in for a date that cannot be read. */
export interface RecordContext {
  file: string;
  run: number;
  isOwn: boolean;
  at: number;
}

export const isSuccessful = ({ status }: Capture): boolean => status >= 200 && status < 300;

export const isHtml = ({ headers }: Capture): boolean => /html/.test(mediaTypeOf(contentTypeOf({ headers })));

export const isRobotsFile = ({ url }: Capture): boolean => /^https?:\/\/[^/]+\/robots\.txt$/.test(url.key);

function timeOf(date: string | undefined): number | undefined {
  const time = Date.parse(date ?? '');
  return time >= 0 && time < Date.UTC(10_000, 0) ? time : undefined;
}

/** Gives our own export's framing headers their names back. */
function asReceived(headers: HeaderList): HeaderList {
  const moved = FRAMING_HEADERS.filter((name) => headerValue(headers, ORIGINAL_PREFIX + name) !== undefined);
  return headers.flatMap(([name, value]): HeaderList => {
    if (name === 'content-length' && moved.length > 0) return [];
    return [[moved.find((one) => ORIGINAL_PREFIX + one === name) ?? name, value]];
  });
}

/** Undefined for what no page can ask for, such as a DNS lookup, a HEAD request or a crawler's log. */
export function captureOf(
  { fields, block, start, offset }: WarcRecord,
  requestRecord: WarcRecord | undefined,
  { file, run, isOwn, at }: RecordContext,
): Capture | ImportLoss | undefined {
  const target = withoutBrackets(fields.get('warc-target-uri')) ?? '';
  const request = requestRecord && parseRequest(requestRecord.start);
  const [type, method] = [fields.get('warc-type'), request?.method ?? 'GET'];
  let url = toAddress(target);
  if (!url || (method !== 'GET' && method !== 'POST')) return undefined;
  const lost = (cause: ImportLoss['cause']): ImportLoss => ({
    cause,
    file,
    offset,
    url: toAddress(target)?.href ?? null,
  });
  if (request && method === 'POST') {
    const body = requestRecord.start.toString('utf8', request.length, request.length + MAX_POST_BYTES);
    if (PASSWORD_FIELD.test(body)) return lost('password');
    url = toAddress(postHref({ url: url.href, type: headerValue(request.headers, 'content-type') ?? '', body })) ?? url;
  }

  const head = type === 'response' || type === 'revisit' ? parseResponse(start) : undefined;
  const ownType = type === 'response' ? undefined : fields.get('content-type');
  const headers: HeaderList = head?.headers ?? (ownType && type !== 'revisit' ? [['content-type', ownType]] : []);
  const status = head?.status ?? (type === 'revisit' ? 0 : 200);
  if (isPartialContent(status, headerValue(headers, 'content-range')) || fields.has('warc-segment-number'))
    return lost('partial');
  const revisit = {
    id: withoutBrackets(fields.get('warc-refers-to')),
    key: toAddress(withoutBrackets(fields.get('warc-refers-to-target-uri')) ?? '')?.key,
    at: timeOf(fields.get('warc-refers-to-date')),
    isNotModified: status === 304 || /server-not-modified/.test(fields.get('warc-profile') ?? ''),
  };
  const headBytes = head?.length ?? 0;
  return {
    url: isOwn ? withRouteOf(target, url) : url,
    at: timeOf(fields.get('warc-date')) ?? at,
    ms: Number(/^\d{1,9}$/.exec(fields.get(RESPONSE_MS_FIELD.toLowerCase()) ?? '')?.[0] ?? 0),
    status,
    headers: isOwn ? asReceived(headers) : headers,
    requestHeaders: request?.headers ?? [],
    digest: status === 304 && type !== 'revisit' ? undefined : parseDigest(fields.get('warc-payload-digest')),
    payload: {
      ...{ ...block, skip: block.skip + headBytes, length: block.length - headBytes },
      transferEncoding: headerValue(headers, 'transfer-encoding'),
      contentEncoding: headerValue(headers, 'content-encoding'),
    },
    revisit: type === 'revisit' || status === 304 ? revisit : undefined,
    place: { file, offset },
    run,
    isOwn,
  };
}

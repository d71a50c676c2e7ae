// A WACZ file's index: sorted CDXJ lines, gzipped in blocks, with a second file that says where each block begins.
import { hash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { getSurt, postToGetUrl } from 'warcio/utils';
import { sortable, type Scratch, type ScratchTable } from '../model/scratch.ts';
import { contentTypeOf, mediaTypeOf } from '../page/sniff.ts';
import { withoutFragment } from '../url/canonical.ts';
import { postOf } from '../url/post.ts';
import type { WrittenCapture } from './warc-fetches.ts';

export const WARC_NAME = 'data.warc.gz';
export const CDX_NAME = 'index.cdx.gz';
const REVISIT_TYPE = 'warc/revisit';
/** A player loads a whole block for one address. */
const MAX_BLOCK_LINES = 1000;

/** With milliseconds: a revisit names its original by URL and time, and two versions may lie within one second. */
const timestampOf = (at: number): string => new Date(at).toISOString().replace(/\D/g, '');

/** Players look a POST up under a URL that has its body as a query. */
function requestOf(href: string): { url: string; lookedUpAs: string; method?: string; requestBody?: string } {
  const post = postOf(href);
  const url = withoutFragment(post?.url ?? href);
  if (!post) return { url, lookedUpAs: url };
  const headers = new Map([['content-type', post.type]]);
  const request = { method: 'POST', url, headers, postData: Buffer.from(post.body), requestBody: '' };
  postToGetUrl(request);
  return { url, lookedUpAs: request.url, method: 'POST', requestBody: request.requestBody };
}

export class CdxjIndex {
  /** The rest of each line, by its sort key, its time and its offset. */
  private readonly lines: ScratchTable<{ mime: string; digest: string }>;
  /** By digest: whether several `response` records hold that body. */
  private readonly isRepeated: ScratchTable<boolean>;
  private readonly blocks: string[] = [];

  constructor(scratch: Scratch) {
    this.lines = scratch.table();
    this.isRepeated = scratch.table();
  }

  /** `offset` is where the record begins in the WARC file. */
  add({ fetch, isRevisit, digest, length }: WrittenCapture, offset: number): void {
    const { url, lookedUpAs, ...post } = requestOf(fetch.url);
    const mime = isRevisit ? REVISIT_TYPE : mediaTypeOf(contentTypeOf({ headers: fetch.responseHeaders })) || 'unk';
    const place = { length: String(length), offset: String(offset), filename: WARC_NAME };
    const fields = { url, mime, status: String(fetch.status), digest, ...place, ...post };
    if (!isRevisit && !this.isRepeated.add(digest, false)) this.isRepeated.set(digest, true);
    this.lines.set(
      `${getSurt(lookedUpAs).replaceAll(' ', '%20')} ${timestampOf(fetch.at)} ${sortable(offset)}`,
      fields,
    );
  }

  /** The file `CDX_NAME`. */
  *compressedLines(): Generator<Buffer> {
    let offset = 0;
    const pack = (lines: string[]): Buffer => {
      const block = gzipSync(lines.join(''));
      const place = { offset, length: block.length, digest: `sha256:${hash('sha256', block)}`, filename: CDX_NAME };
      this.blocks.push(`${lines[0]?.split(' ', 2).join(' ')} ${JSON.stringify(place)}\n`);
      offset += block.length;
      return block;
    };
    const lines: string[] = [];
    for (const [key, fields] of this.lines.entries()) {
      // wabac.js serves a revisit with no head if it has cached the body from a record other than the original.
      // The digest in pywb's spelling misses that cache.
      if (fields.mime === REVISIT_TYPE && this.isRepeated.get(fields.digest))
        fields.digest = fields.digest.replace('sha1:', '');
      lines.push(`${key.slice(0, key.lastIndexOf(' '))} ${JSON.stringify(fields)}\n`);
      if (lines.length === MAX_BLOCK_LINES) yield pack(lines.splice(0));
    }
    yield lines.length > 0 ? pack(lines) : offset === 0 ? gzipSync('') : Buffer.alloc(0);
  }

  /** The file that lists the blocks, once those have been written. */
  blockList(): Buffer {
    const meta = JSON.stringify({ format: 'cdxj-gzip-1.0', filename: CDX_NAME });
    return Buffer.from(`!meta 0 ${meta}\n${this.blocks.join('')}`);
  }
}

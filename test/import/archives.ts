import { createHash, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Input } from '../../shared/commands.ts';
import { crawlOf, openService, type OpenService } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';

type Fields = Record<string, string | undefined>;

export const SITE = 'http://archive.test';
export const digestOf = (bytes: string | Buffer) => `sha1:${createHash('sha1').update(bytes).digest('hex')}`;

/** One WARC 1.0 record. `url` may be a path of `SITE`. */
export function record(type: string, url: string, block: string | Buffer, fields: Fields = {}) {
  const all = {
    'WARC-Type': type,
    'WARC-Record-ID': `<urn:uuid:${randomUUID()}>`,
    'WARC-Date': '2020-01-01T00:00:00Z',
    'WARC-Target-URI': url.startsWith('/') ? SITE + url : url,
    'WARC-Block-Digest': digestOf(block),
    ...fields,
    'Content-Length': Buffer.byteLength(block),
  };
  const lines = Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}\r\n`));
  return Buffer.concat([`WARC/1.0\r\n${lines.join('')}\r\n`, block, '\r\n\r\n'].map((part) => Buffer.from(part)));
}

export function response(
  url: string,
  body: string | Buffer,
  { head = '', status = 200, type = 'text/html', fields = {} as Fields } = {},
) {
  const block = Buffer.concat([
    Buffer.from(`HTTP/1.1 ${status} OK\r\nContent-Type: ${type}\r\n${head}\r\n`),
    Buffer.from(body),
  ]);
  return record('response', url, block, { 'WARC-Payload-Digest': digestOf(body), ...fields });
}

export function fileOf(content: Buffer | Buffer[], name = 'archive.warc') {
  const file = join(scratchFolder(), name);
  writeFileSync(file, Buffer.concat([content].flat()));
  return file;
}

export async function imported(
  files: string | string[],
  { on = openService(), ...input }: Partial<Input<'importArchives'>> & { on?: OpenService } = {},
) {
  const result = await on.service.importArchives({ files: [files].flat(), ...input });
  return { ...crawlOf(on, result.id), result };
}

/** The stored body of a URL. */
export async function bodyOf({ run }: ReturnType<typeof crawlOf>, url: string) {
  const parts: Buffer[] = [];
  for (let cursor: number | null | undefined; cursor !== null;) {
    const chunk = await run.fileChunk({ url: url.startsWith('/') ? SITE + url : url, cursor });
    parts.push(Buffer.from(chunk.text, 'base64'));
    cursor = chunk.next;
  }
  return Buffer.concat(parts);
}

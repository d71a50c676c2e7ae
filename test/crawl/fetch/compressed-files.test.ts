// What `--assets save` keeps is decompressed as a stream, by other code than a page.
import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import type { FileSink, SavedFile } from '../../../main/crawl/fetch/types.ts';
import { scratchFolder } from '../../support/folders.ts';
import { lacks } from '../../support/needs.ts';
import { serveRaw } from '../../support/servers.ts';
import { openFetcher } from './fetching.ts';

/** Compresses to about half. */
const fileOf = (bytes: number) =>
  Buffer.from(createHash('shake256', { outputLength: bytes / 2 }).digest('hex'), 'latin1');

/** Serves the body, and returns what a slow disk is given of it or else what a page holds: its bytes, or a reason. */
async function fetchAs(
  as: 'file' | 'page',
  coding: string,
  body: Buffer,
  { length = body.length, close = false } = {},
) {
  const head = `HTTP/1.1 200 OK\r\nContent-Type: ${as === 'file' ? 'image/png' : 'text/html'}\r\n`;
  const framing = `Content-Encoding: ${coding}\r\nContent-Length: ${length}\r\n\r\n`;
  const answer = Buffer.concat([Buffer.from(head + framing), body]);
  const server = await serveRaw((_path, socket) => socket[close ? 'end' : 'write'](answer));
  const saved: Buffer[] = [];
  const fileSink: FileSink = {
    mayKeep: () => true,
    add: (chunk) => sleep(1).then(() => void saved.push(chunk)),
    finish: async () => ({}) as SavedFile,
    drop: async () => undefined,
  };
  const result = await openFetcher().get(server.url(), { fileSink, onBytes: () => sleep(1) });
  if (result.kind !== 'response') return result.kind === 'failure' ? result.reason : result.kind;
  return (result.body ?? Buffer.concat(saved)).toString('latin1');
}

describe.each(['file', 'page'] as const)('a %s', (as) => {
  test.each([400, 600_000])('of %i bytes in gzip is read if its data is whole, and only then', async (length) => {
    const file = fileOf(length);
    const packed = gzipSync(file);
    const wrongTrailer = Buffer.concat([packed.subarray(0, -8), Buffer.alloc(8)]);
    const early = { length, close: true };

    const whole = [
      await fetchAs(as, 'gzip', wrongTrailer),
      await fetchAs(as, 'gzip', packed.subarray(0, -8)),
      await fetchAs(as, 'gzip', packed, { length }),
      await fetchAs(as, 'gzip', packed, early),
      await fetchAs(as, 'gzip', wrongTrailer, early),
      await fetchAs(as, 'br', brotliCompressSync(file, { params: { 1: 2 } }), early),
    ];
    const cut = [
      await fetchAs(as, 'gzip', packed.subarray(0, -30)),
      await fetchAs(as, 'gzip', packed.subarray(0, -30), early),
      await fetchAs(as, 'gzip', file.subarray(0, -30), early),
      await fetchAs(as, 'gzip', Buffer.alloc(0), early),
      await fetchAs(as, 'gzip', Buffer.concat([packed, packed.subarray(0, -30)])),
    ];

    expect(whole.map((text) => text === file.toString() || text.slice(0, 20))).toEqual(Array(6).fill(true));
    expect(cut.map((text) => text.slice(0, 20))).toEqual(Array(5).fill('body-cut-short'));
  });

  test('in several gzip members is read to its end', async () => {
    const sizes = fc.array(fc.constantFrom(0, 2, 1000, 130_000, 600_000), { minLength: 2, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(sizes, async (lengths) => {
        const parts = lengths.map(fileOf);
        const packed = Buffer.concat(parts.map((part) => gzipSync(part, { level: 1 })));
        expect((await fetchAs(as, 'gzip', packed)) === parts.join('')).toBe(true);
      }),
      { numRuns: 12, seed: 1 },
    );
  });

  test.skipIf(lacks('zstd')).each(['--fast=3', '-3', '-19', '--no-check'])(
    'that zstd %s wrote, from a pipe or a file, is read',
    async (flag) => {
      const [input, path] = [Buffer.concat([fileOf(150_000), Buffer.alloc(300_000)]), join(scratchFolder(), 'in')];
      writeFileSync(path, input);

      for (const packed of [execFileSync('zstd', ['-c', flag], { input }), execFileSync('zstd', ['-c', flag, path])])
        expect((await fetchAs(as, 'zstd', packed)) === input.toString()).toBe(true);
    },
  );
});

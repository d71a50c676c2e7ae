import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checksumOf, compress, decompress } from '../../main/util/compression.ts';
import { WEB_DICTIONARY } from '../../main/util/web-dictionary.ts';

const PAGE = Buffer.from(`<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/style.css"></head><body><div class="container"><p>Tides</p></div></body></html>`);

test('the dictionary stays what stored bodies need', () => {
  expect(checksumOf(WEB_DICTIONARY)).toBe('NtU90PndlGqxQKCxhTetnGF0cIe81E0vOUYcLirf1a8=');
});

test('common markup takes less room than under plain deflate', () => {
  expect(compress(PAGE).length).toBeLessThan(0.6 * deflateRawSync(PAGE).length);
});

test('any body comes back, also one that was packed without the dictionary', () => {
  const piece = fc.oneof(fc.uint8Array(), fc.constantFrom<Uint8Array>(PAGE, WEB_DICTIONARY, new Uint8Array(40_000)));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 5 }), (pieces) => {
      const body = Buffer.concat(pieces);
      return [compress(body), deflateRawSync(body), deflateRawSync(body, { level: 0 })].every((packed) =>
        decompress(packed).equals(body),
      );
    }),
    { seed: 1 },
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeAndSanitize, sanitize } from '../../../renderer/text/sanitize.ts';

const anyText = fc.string({
  unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom('\u202e', '\x1b', '%', 'E2')),
});

test('controls and direction marks are shown as symbols', () => {
  expect(sanitize('a\x1b[2Jb\u202egpj.exe\x9b')).toBe('a\ufffd[2Jb\ufffdgpj.exe\ufffd');
});

test('sanitizing a text keeps its length, so that marks still fit', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(sanitize(text)).toHaveLength(text.length);
      expect(decodeAndSanitize(text)).not.toMatch(/[\u202a-\u202e\u2066-\u2069]|(?![\t\n\r])\p{Cc}/u);
    }),
  );
});

test('a URL shows its Hangul', () => {
  expect(decodeAndSanitize(`http://example.org/${encodeURI('로봇/안내')}?q=${encodeURI('é')}`)).toBe(
    'http://example.org/로봇/안내?q=é',
  );
});

test.each([
  ['ASCII, whose escapes have meaning', '%2F%20%3Cb%3E%00'],
  ['a direction override', '%E2%80%AE'],
  ['the invisible Hangul filler', '%E3%85%A4'],
  ['a look-alike of the slash', '%E2%88%95'],
  ['bytes that are not UTF-8', '%C0%AF%ED%A0%80%E0'],
])('a URL keeps escaped %s', (_, escaped) => {
  expect(decodeAndSanitize(`http://example.org/${escaped}`)).toBe(`http://example.org/${escaped}`);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fold, foldWhole, normalize } from '../../main/search/analysis/characters.ts';
import { spellingsOf } from '../../main/search/analysis/spellings.ts';
import { wordsOf } from '../../main/search/analysis/words.ts';
import { applyDelta, deltaOf } from '../../main/search/index/delta.ts';
import { packText, unpackText } from '../../main/search/index/stored-text.ts';
import { formOf, idOf, resetDictionaryIfFull } from '../../main/search/index/term-dictionary.ts';
import { tokenize } from '../../main/search/index/tokenize.ts';
import { compress } from '../../main/util/compression.ts';
import { prose } from '../support/site.ts';
import { typedText } from './typed.ts';

test('pages and queries are split into the same terms', () => {
  fc.assert(
    fc.property(typedText, (raw) => {
      const text = normalize(raw);
      const words = wordsOf(text);
      const { terms, bigrams } = tokenize(text);
      expect([...terms].map(formOf)).toEqual(words.flatMap((word) => word.parts.map(({ term }) => term.form)));
      expect([...bigrams].map(formOf)).toEqual(words.flatMap((word) => word.bigrams.map(({ term }) => term.form)));
    }),
    { numRuns: 1500 },
  );
});

const between = (min: number, max: number) => fc.integer({ min, max }).map((unit) => String.fromCharCode(unit));

test('a word is folded letter by letter as it would be whole', () => {
  const foldsAlike = (word: string) => fold(word) === foldWhole(word);
  const letters = Array.from({ length: 0x2000 }, (_, unit) => String.fromCharCode(unit));
  expect(letters.filter((letter) => ![`é${letter}`, `${letter}Σ`, `ە${letter}\u0654`].every(foldsAlike))).toEqual([]);
  const unit = fc.oneof(between(0x20, 0x24f), between(0x300, 0x490), between(0x621, 0x6d5), between(0x1e00, 0x1eff));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 5 }), (word) => foldsAlike(`é${word}`)),
    { numRuns: 1500, seed: 1 },
  );
});

test('words of other alphabets get the terms and spellings that a query would look for', () => {
  const unit = fc.oneof(between(0x41, 0x7a), between(0xc0, 0xff), between(0x400, 0x460), between(0x620, 0x64b));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 4 }), (raw) => {
      const text = normalize(raw);
      const words = wordsOf(text);
      const { terms, spellings } = tokenize(text);
      expect([...terms].map(formOf)).toEqual(words.flatMap((word) => word.parts.map(({ term }) => term.form)));
      const others = words.flatMap((word) => spellingsOf(word.text).map((spelling) => fold(spelling.text)));
      expect([...terms, ...spellings].map(formOf)).toEqual(expect.arrayContaining(others));
    }),
    { numRuns: 1500, seed: 1 },
  );
  expect([...tokenize('читатьФайл').spellings].map(formOf)).toEqual(['читать', 'фаил']);
});

test('the dictionary keeps words apart as it grows, and starts afresh when it is full', () => {
  const words = Array.from({ length: 400_000 }, (_, n) => `w${n}`);
  const { terms } = tokenize(words.join(' '));
  expect(new Set(terms).size).toBe(words.length);
  expect(formOf(terms.at(-1)!)).toBe(words.at(-1));

  resetDictionaryIfFull();

  expect(idOf('w399999')).toBe(1);
});

test('a delta gives back any text, whatever the body', () => {
  const piece = fc.oneof(typedText, fc.constantFrom('<p>', '</p>', '<b class="x">', '<', '&amp;', '\n  ', prose('a')));
  fc.assert(
    fc.property(fc.array(fc.tuple(piece, fc.nat(2)), { maxLength: 30 }), (pieces) => {
      const without = (side: number) => Buffer.from(pieces.map(([text, only]) => (only === side ? '' : text)).join(''));
      const [text, body] = [without(0), without(1)];
      expect(applyDelta(deltaOf(text, body), body).equals(text)).toBe(true);
    }),
    { numRuns: 300 },
  );
});

test('a delta that was stored is still read', () => {
  const body = Buffer.from('<h1>Tides</h1>\n<p class="a">The moon  pulls <b>the sea</b>.</p>');
  expect(applyDelta(Uint8Array.of(1, 0x3e, 29, 1), body).toString()).toBe('>Tides\nThe moon pulls the sea.');
});

test('text that stands in the body takes a few bytes, and other text stands alone', () => {
  const stored = { content: `${prose('one', 200)}\n${prose('two', 200)}`, collapsed: '', boilerplate: 'About tides' };
  const body = Buffer.from(`<p>${prose('one', 200)}</p><p>${prose('two', 200)}</p>`);

  const delta = packText(stored, body);
  const alone = packText(stored, Buffer.from('%PDF-1.7'));

  expect(delta.bytes.length).toBeLessThan(40);
  expect([delta.needsBody, alone.needsBody]).toEqual([true, false]);
  expect(unpackText(Buffer.concat([delta.bytes, compress(body)]))).toEqual(stored);
  expect(unpackText(alone.bytes)).toEqual(stored);
});

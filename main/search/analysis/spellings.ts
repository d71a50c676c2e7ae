// The same word is written joined or split: e-mail and email, 3,400 and 3400, readConfigFile and ConfigFile.
// A page is indexed under its words as written, and under these other spellings too.
import { CharClass, charClassAt } from './characters.ts';
import { endOfWord, MAX_WORD_CHARS } from './words.ts';

/** A text with its offsets in a compound. */
export interface Spelling {
  text: string;
  start: number;
  end: number;
}

/** More pieces than this make a hash or a slug, which nobody types in another way. */
const MAX_PIECES = 8;
/** 555-0123 is one number, but 10-12 is not 1012. */
const MIN_HYPHENATED_DIGITS = 7;
const MIN_HUMP_CHARS = 3;

const HYPHEN = /^[-\u2010\u2011]$/;
const THOUSANDS_AHEAD = /\d,\d{3}(?!\d)/y;
const GROUPED_NUMBER = /^(\d{1,3}(?:,\d{3})+)(\.\d+)?(\p{L}*)$/u;
const NAMED_VERSION = /^(\p{L}+)(\d+\.\d+)/u;
const JOINER = /[-,_.:'’\u2010\u2011]/;
/** A shortcut, since `HUMP` is slow. */
const WITHOUT_HUMP = /^(?:.[a-z\d]*|[A-Z\d]+)$/;
/** Before the `C` of readConfig, of XMLConfig and of utf8Config, but not inside URLs. */
const HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\d])(?=\p{Lu}\p{Ll}{2})/u;
const DIGIT_EDGE = /(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/u;
/** we'll is not well. */
const CLITIC = /['’](?:s|d|m|ll|re|ve)$/i;
/** A shortcut: what a compound with other spellings has. Most identifiers have none of it. */
const MAY_VARY = /[-,'’\u2010\u2011]|\p{Ll}\p{Lu}|[\p{Lu}\d]\p{Lu}\p{Ll}|\d\.\d|^.\../u;
/** Says of ASCII what `MAY_VARY` does, far more quickly, and passes all else. */
const ASCII_MAY_VARY = /[-,'\x80-\uffff]|[a-z][A-Z]|[A-Z\d][A-Z][a-z]|\d\.\d|^.\../;
const INITIALS = /^\p{L}(?:\.\p{L})+$/u;

function joinsWords(text: string, at: number): boolean {
  if (at >= text.length) return false;
  if (text[at] !== ',') return HYPHEN.test(text.charAt(at)) && charClassAt(text, at + 1) === CharClass.letter;
  THOUSANDS_AHEAD.lastIndex = at - 1;
  return THOUSANDS_AHEAD.test(text);
}

/** A compound is one word, or words joined by hyphens or a number's commas. `end` is that of its first word. */
export function endOfCompound(text: string, start: number, end: number): number {
  if (charClassAt(text, start) !== CharClass.letter) return end;
  while (end - start < MAX_WORD_CHARS && joinsWords(text, end)) end = endOfWord(text, end + 1);
  return end;
}

export function compoundsOf(text: string): string[] {
  const compounds: string[] = [];
  for (let at = 0; at < text.length; at++) {
    if (charClassAt(text, at) !== CharClass.letter) continue;
    const end = endOfCompound(text, at, endOfWord(text, at));
    compounds.push(text.slice(at, end));
    at = end - 1;
  }
  return compounds;
}

function piecesOf(compound: string): Spelling[] {
  const pieces: Spelling[] = [];
  let end = 0;
  for (const segment of compound.replace(CLITIC, '').split(JOINER)) {
    for (const text of WITHOUT_HUMP.test(segment) ? [segment] : segment.split(HUMP)) {
      if (text) pieces.push({ text, start: end, end: (end += text.length) });
    }
    end++;
  }
  return pieces.length <= MAX_PIECES ? pieces : [];
}

function join(pieces: Spelling[]): Spelling[] {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last || first === last) return [];
  let joined = '';
  for (const { text } of pieces) {
    if (/^\d/.test(text) && /\d$/.test(joined)) return [];
    joined += text;
  }
  return [{ text: joined, start: first.start, end: last.end }];
}

/** 3400 for 3,400; 2.14 for v2.14.1; 5550123 for 555-0123. */
function numbersIn(compound: string): Spelling[] {
  if (!/\d/.test(compound)) return [];
  const whole = (text: string): Spelling => ({ text, start: 0, end: compound.length });
  const [, grouped, decimals = '', unit = ''] = GROUPED_NUMBER.exec(compound) ?? [];
  const integer = grouped?.replaceAll(',', '');
  if (integer) return [...new Set([integer + decimals + unit, integer + decimals, integer])].map(whole);
  const [named, name, version] = NAMED_VERSION.exec(compound) ?? [];
  if (named && name && version) {
    const number = { text: version, start: name.length, end: named.length };
    return name.length > 1 ? [number, { text: name, start: 0, end: name.length }] : [number];
  }
  const digits = /^\d+(?:-\d+)+$/.test(compound) ? compound.replaceAll('-', '') : '';
  return digits.length >= MIN_HYPHENATED_DIGITS ? [whole(digits)] : [];
}

/** What a page's compound is indexed under, besides its own parts. */
export function spellingsOf(compound: string): Spelling[] {
  if (!ASCII_MAY_VARY.test(compound) || !MAY_VARY.test(compound)) return [];
  const pieces = piecesOf(compound);
  const found = numbersIn(compound);
  if (pieces.length < 2) return found;
  const touch = (before: number): boolean => pieces[before]?.end === pieces[before + 1]?.start;
  // An identifier has a key for each two parts already, and a query for nodejs tries node.js.
  const isIdentifier = /[_.:]/.test(compound);
  const isOneWord = pieces.every((_, at) => at === 0 || touch(at - 1));
  if (!isOneWord && (!isIdentifier || INITIALS.test(compound))) found.push(...join(pieces));
  if (pieces.length > 2) {
    pieces.slice(1).forEach((second, at) => {
      const isPair = !/[_.:]/.test(compound.slice(pieces[at]?.end, second.start));
      if (isPair) found.push(...join(pieces.slice(at, at + 2)));
    });
  }
  // getValue and ReadConfigFile are made of words, but JavaScript is no Java.
  for (let first = 0, last = 0; first < pieces.length; first = ++last) {
    while (touch(last)) last++;
    const humps = pieces.slice(first, last + 1);
    const isOfWords = humps.length > 2 || (humps.length === 2 && /^\p{Ll}{2}/u.test(humps[0]?.text ?? ''));
    if (isOfWords) found.push(...humps.filter(({ text }) => text.length >= MIN_HUMP_CHARS));
  }
  return found;
}

/** A typed compound as one word, if it is not one already. */
export function joinedSpelling(compound: string): string | undefined {
  const joined = NAMED_VERSION.test(compound) ? undefined : (numbersIn(compound)[0] ?? join(piecesOf(compound))[0]);
  return joined?.text === compound.replace(CLITIC, '') ? undefined : joined?.text;
}

/** The texts by which a page may spell a typed compound. All the words of one must be on the page. */
export function typedSpellings(compound: string): string[] {
  const pieces = piecesOf(compound);
  // ConfigFileName is in readConfigFileName.
  const isCamelCase = pieces.length > 2 && /^[\p{L}\d]+$/u.test(compound);
  const pairs = isCamelCase ? pieces.flatMap((_, at) => join(pieces.slice(at, at + 2))) : [];
  const version = NAMED_VERSION.test(compound) ? compound.replace(/^v(?=\d)/i, '').replace(DIGIT_EDGE, ' ') : '';
  const inPairs = pairs.length === pieces.length - 1 ? pairs.map(({ text }) => text).join(' ') : '';
  return [joinedSpelling(compound) ?? '', inPairs, version].filter(Boolean);
}

/** A word cut at its humps and digits: `sha`, `256`. Empty if it has no such place, or too many. */
export function splitSpelling(word: string): string[] {
  const pieces = word.split(HUMP).flatMap((piece) => piece.split(DIGIT_EDGE));
  return pieces.length > 1 && pieces.length <= MAX_PIECES ? pieces : [];
}

import { extensionOf } from '../../../url/shapes.ts';
import { mix } from '../hash.ts';
import { isYear, tokensBeyond, type Place, type Token } from './place.ts';

/** Numbers this long are picked at random, not counted off, so a neighbour is as unknown as any. */
export const SPARSE_NUMBER = 1_000_000;
const YEARS_AHEAD = 40;
/** So many unknown links on a made-up page are no mere way back, whatever their numbers. */
const MANY_LINKS = 3;
/** Links to lower numbers may be a real site's "related" items; and if not, they soon run out. */
const LEAST_SCATTERED = 20_000;

/** Keeps length, case and punctuation, so that a server which checks the form of an address accepts it. */
export function scramble(text: string, seed: number): string {
  const stem = text.slice(0, text.length - extensionOf(text).length);
  const letters = /^[\da-f-]+$/i.test(stem) ? 'abcdef' : 'bcdfghjklmnpqrstvwxz';
  const scrambled = stem.replace(/%[\dA-F]{2}|[a-z\d]/gi, (character, index: number) => {
    if (character.length > 1) return character;
    const alphabet = /\d/.test(character) ? '123456789' : /[A-Z]/.test(character) ? letters.toUpperCase() : letters;
    return alphabet.charAt(mix(seed, index) % alphabet.length);
  });
  const tooShort = stem.replace(/%[\dA-F]{2}/g, '').length < 4;
  return `${scrambled}${tooShort ? scramble('zzzz', seed) : ''}${text.slice(stem.length)}`;
}

/** The leading words that a value shares with those of its neighbours, such as `doc-`: a server may route by them. */
function commonStart({ slot, value }: Token, neighbours: Place[]): string {
  const others = neighbours.flatMap(({ tokens }) =>
    tokens.filter((token) => token.slot === slot && token.value !== value),
  );
  const starts = [...value.matchAll(/[-_:]/g)].map(({ index }) => value.slice(0, index + 1));
  return starts.findLast((start) => others.length > 0 && others.every((other) => other.value.startsWith(start))) ?? '';
}

function madeUpValue(place: Place, token: Token, distance: number, neighbours: Place[]): string {
  const { value, kind } = token;
  const seed = mix(place.id + distance, token.hash);
  if (kind === 'word' || kind === 'id') {
    const start = commonStart(token, neighbours);
    return start + scramble(value.slice(start.length), seed);
  }
  if (kind === 'date' || place.dated) {
    return value.replace(/(?<!\d)\d{4}/, (year) => (isYear(Number(year)) ? String(Number(year) + YEARS_AHEAD) : year));
  }
  return value.replace(/%[\dA-F]{2}|\d+/g, (digits) => {
    if (digits.startsWith('%')) return digits;
    return digits.length > 15 ? scramble(digits, seed) : String(Number(digits) + distance).padStart(digits.length, '0');
  });
}

/** An address of the same form that no page has linked to: these tokens get other names, or numbers far ahead. */
export function madeUpAddress(place: Place, varied: Token[], distance: number, neighbours: Place[] = []): string {
  const isNamedAndDated = varied.some(({ kind }) => kind === 'word') && place.numbers.some(isYear);
  const changing = place.dated
    ? place.tokens.filter((token) => token.kind !== 'word' || varied.includes(token))
    : varied.filter(({ kind, value }) => !isNamedAndDated || kind === 'word' || value.length > 4);
  let done = place.origin;
  let rest = place.key.slice(place.origin.length);
  for (const token of place.tokens) {
    const prefix = token.slot.startsWith('/') || token.slot === '?' ? '' : `${token.slot.replace(/=$/, '')}=`;
    const at = rest.indexOf(prefix + token.value) + prefix.length;
    if (at < prefix.length) continue;
    done +=
      rest.slice(0, at) + (changing.includes(token) ? madeUpValue(place, token, distance, neighbours) : token.value);
    rest = rest.slice(at + token.value.length);
  }
  return done + rest;
}

/** Whether a link on a made-up page goes further, not just back to the numbers that exist. */
export function leadsOnward(madeUp: Place, link: Place): boolean {
  const highest = Math.max(0, ...madeUp.numbers);
  if (link.key === madeUp.key) return false;
  if (highest === 0 || tokensBeyond(link, madeUp).some(({ kind }) => kind === 'word' || kind === 'id')) return true;
  if (link.tokens.length > madeUp.tokens.length) return true;
  if (madeUp.dated) return link.dated;
  const theirs = Math.max(0, ...link.numbers);
  return theirs > highest || (theirs >= SPARSE_NUMBER && highest - theirs > 1000);
}

/** Whether the unknown links of a made-up page have numbers picked at random from a wide range. */
export function areScattered(madeUp: Place, links: Place[]): boolean {
  const own = madeUp.numbers.at(-1) ?? 0;
  const numbers = links.map((link) => link.numbers.at(-1) ?? 0);
  return numbers.filter((number) => number >= LEAST_SCATTERED && Math.abs(number - own) > 1000).length >= MANY_LINKS;
}

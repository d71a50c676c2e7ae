import { extensionOf } from '../../../url/shapes.ts';
import { mayBeLater } from './dates.ts';
import { mix } from './hash.ts';
import { tokensBeyond } from './tokens.ts';
import { isYear, type Token, type UrlFeatures } from './url.ts';

/** Past any real event, and still a year that a calendar accepts. */
const YEARS_AHEAD = 40;
/** A shorter scrambled name may exist by chance, so it is padded. */
const MIN_NAME_CHARS = 4;
/** A longer number loses digits in a double, so it is scrambled and not added to. */
const MAX_EXACT_DIGITS = 15;
/** A link to a number within this distance is a "previous page". */
const MAX_NEIGHBOUR_DISTANCE = 1000;
/** Numbers this large are picked at random, not counted off, so one link to a lower one already leads on. */
const MIN_RANDOM_NUMBER = 1_000_000;
/** Fewer links, or links to lower numbers, may be a real site's "related" items. */
const MIN_SCATTERED = { links: 3, number: 20_000 };

const HEXADECIMAL = /^(?=\w*\d[a-f])[\da-f]{6,}(?:\.|$)/i;

/** Of such values none is higher than another, or further on. */
const hasNoOrder = ({ kind, value }: Token): boolean => kind === 'word' || kind === 'id' || HEXADECIMAL.test(value);

/** Keeps length, case and punctuation, so that a server which checks the form of an address accepts it. */
export function scramble(text: string, seed: number): string {
  const stem = text.slice(0, text.length - extensionOf(text).length);
  const letters = /^[\da-f-]+$/i.test(stem) ? 'abcdef' : 'bcdfghjklmnpqrstvwxz';
  const scrambled = stem.replace(/%[\dA-F]{2}|[a-z\d]/gi, (character, index: number) => {
    if (character.length > 1) return character;
    const alphabet = /\d/.test(character) ? '123456789' : /[A-Z]/.test(character) ? letters.toUpperCase() : letters;
    return alphabet.charAt(mix(seed, index) % alphabet.length);
  });
  const tooShort = stem.replace(/%[\dA-F]{2}/g, '').length < MIN_NAME_CHARS;
  return `${scrambled}${tooShort ? scramble('zzzz', seed) : ''}${text.slice(stem.length)}`;
}

/** The leading words that a value shares with those of its neighbours, such as `doc-`: a server may route by them. */
function commonStart({ slot, value }: Token, neighbours: UrlFeatures[]): string {
  const others = neighbours.flatMap(({ tokens }) =>
    tokens.filter((token) => token.slot === slot && token.value !== value),
  );
  const starts = [...value.matchAll(/[-_:]/g)].map(({ index }) => value.slice(0, index + 1));
  return starts.findLast((start) => others.length > 0 && others.every((other) => other.value.startsWith(start))) ?? '';
}

/** A hexadecimal value may look decimal by chance, as `102030` does. Its neighbours tell. */
const isHexadecimal = ({ slot, value }: Token, urls: UrlFeatures[]): boolean =>
  urls.some(({ tokens }) =>
    tokens.some((other) => other.slot === slot && other.value.length === value.length && HEXADECIMAL.test(other.value)),
  );

function madeUpValue(url: UrlFeatures, token: Token, distance: number, neighbours: UrlFeatures[]): string {
  const { value, kind } = token;
  const seed = mix(url.id + distance, token.hash);
  if (hasNoOrder(token) || (kind === 'number' && isHexadecimal(token, neighbours))) {
    const start = commonStart(token, neighbours);
    return start + scramble(value.slice(start.length), seed);
  }
  if (kind === 'date' || url.dated) {
    return value.replace(/(?<!\d)\d{4}/, (year) => (isYear(Number(year)) ? String(Number(year) + YEARS_AHEAD) : year));
  }
  return value.replace(/%[\dA-F]{2}|\d+/g, (digits) => {
    if (digits.startsWith('%')) return digits;
    return digits.length > MAX_EXACT_DIGITS
      ? scramble(digits, seed)
      : String(Number(digits) + distance).padStart(digits.length, '0');
  });
}

/** An address of the same form that no page has linked to: the `varied` tokens get other names or far numbers. */
export function madeUpUrl(url: UrlFeatures, varied: Token[], distance: number, neighbours: UrlFeatures[] = []): string {
  const isNamedAndDated = varied.some(({ kind }) => kind === 'word') && url.numbers.some(isYear);
  const changing = url.dated
    ? url.tokens.filter((token) => token.kind !== 'word' || varied.includes(token))
    : varied.filter(({ kind, value }) => !isNamedAndDated || kind === 'word' || value.length > 4);
  let done = url.origin;
  let rest = url.key.slice(url.origin.length);
  for (const token of url.tokens) {
    const prefix = token.slot.startsWith('/') || token.slot === '?' ? '' : `${token.slot.replace(/=$/, '')}=`;
    const at = rest.indexOf(prefix + token.value) + prefix.length;
    if (at < prefix.length) continue;
    done +=
      rest.slice(0, at) + (changing.includes(token) ? madeUpValue(url, token, distance, neighbours) : token.value);
    rest = rest.slice(at + token.value.length);
  }
  return done + rest;
}

/** Whether a link on a made-up page goes further, not just back to the numbers that exist. */
export function leadsOnward(madeUp: UrlFeatures, link: UrlFeatures): boolean {
  const highest = Math.max(0, ...madeUp.numbers);
  if (link.key === madeUp.key) return false;
  if (highest === 0 || tokensBeyond(link, madeUp).some(hasNoOrder)) return true;
  if (link.tokens.length > madeUp.tokens.length) return true;
  if (madeUp.dated) return link.dated && mayBeLater(link, madeUp);
  const theirs = Math.max(0, ...link.numbers);
  return theirs > highest || (theirs >= MIN_RANDOM_NUMBER && highest - theirs > MAX_NEIGHBOUR_DISTANCE);
}

/** Whether the unknown links of a made-up page have numbers picked at random from a wide range. */
export function areScattered(madeUp: UrlFeatures, links: UrlFeatures[]): boolean {
  const own = madeUp.numbers.at(-1) ?? 0;
  const isFar = (number: number): boolean =>
    number >= MIN_SCATTERED.number && Math.abs(number - own) > MAX_NEIGHBOUR_DISTANCE;
  return links.filter((link) => isFar(link.numbers.at(-1) ?? 0)).length >= MIN_SCATTERED.links;
}

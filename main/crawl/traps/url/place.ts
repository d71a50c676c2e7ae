import { LRUCache } from 'lru-cache';
import {
  decodeLeniently,
  extensionOf,
  kindOfShape,
  routeOf,
  shapeOf,
  splitUrl,
  withMonthNumbers,
  type SplitUrl,
  type ValueKind,
} from '../../../url/shapes.ts';
import { hashText, mix } from '../hash.ts';
import { isSlug, patternOfUrl } from './patterns.ts';

/** One path segment or parameter. */
export interface Token {
  /** A parameter's name, or `/` and a segment's position. */
  slot: string;
  value: string;
  shape: string;
  kind: ValueKind;
  inPath: boolean;
  /** Of slot and value. */
  hash: number;
  /** Of the value alone, unescaped and without an extension, so that it is known again in another slot. */
  valueHash: number;
  /** The scopes of its alias evidence, once they have been worked out. */
  coarse: number | undefined;
  fine: number | undefined;
}

/** What can be told from a URL alone. */
export interface Place extends SplitUrl {
  key: string;
  id: number;
  pattern: string;
  patternId: number;
  tokens: Token[];
  /** The numbers in it, those of dates taken apart. */
  numbers: number[];
  /** A date is all that tells it from its neighbours. */
  dated: boolean;
  /** How it contains itself, if it does. */
  repeats: 'path' | 'query' | undefined;
}

/** The slot of a last segment such as `index.html`, which may stand for its folder. */
export const INDEX_SLOT = '/index';
const MOST_TOKENS = 48;
const MOST_REPEATED_NUMBERS = 3;

export const isParameter = ({ inPath, slot }: Token): boolean => !inPath && slot !== INDEX_SLOT;

/** Its path segments, less the script that takes the others as its route. */
export function pathOf({ tokens, segments }: Place): Token[] {
  const path = tokens.filter(({ inPath }) => inPath);
  const script = segments.filter(Boolean).length;
  return path.length > script ? path.slice(script) : path;
}

export function hashValue(value: string): number {
  return hashText(decodeLeniently(value.slice(0, value.length - extensionOf(value).length)).toLowerCase());
}

function token(slot: string, value: string, inPath: boolean): Token {
  const shape = shapeOf(value);
  return {
    slot,
    value,
    shape,
    kind: kindOfShape(shape),
    inPath,
    hash: hashText(`${slot}=${value}`),
    valueHash: hashValue(value),
    coarse: undefined,
    fine: undefined,
  };
}

function tokensOf(url: SplitUrl): Token[] {
  const route = routeOf(url);
  const segments = route ? [...url.segments, ...route[1].split(/\/|%2F/)] : url.segments;
  const tokens: Token[] = [];
  let position = 0;
  segments.forEach((segment, index) => {
    const [name = '', ...attached] = segment.split(';');
    const isIndex = index === segments.length - 1 && /^(?:index|default)\.[a-z]+$/.test(name);
    if (isIndex) tokens.push(token(INDEX_SLOT, name, false));
    else if (name !== '') tokens.push(token(`/${position++}`, name, true));
    for (const pair of attached)
      tokens.push(token(`;${pair.slice(0, pair.indexOf('=') + 1)}`, pair.slice(pair.indexOf('=') + 1), false));
  });
  for (const [name, value] of url.parameters.slice(route ? 1 : 0))
    tokens.push(token(value === null ? '?' : name, value ?? name, false));
  return tokens.length > MOST_TOKENS
    ? [...tokens.slice(0, MOST_TOKENS / 2), ...tokens.slice(-MOST_TOKENS / 2)]
    : tokens;
}

function numbersOf({ value, kind }: Token): number[] {
  if (kind === 'word' || kind === 'id') return [];
  const groups = decodeLeniently(kind === 'date' ? withMonthNumbers(value) : value).match(/\d+/g) ?? [];
  return groups
    .flatMap((digits) => (kind === 'date' && digits.length > 4 ? (digits.match(/^\d{4}|\d\d/g) ?? []) : digits))
    .map(Number);
}

export const isYear = (value: number): boolean => value >= 1900 && value < 2200;
export const isMidnight = (value: number): boolean => value > 3e8 && value % 1800 === 0;

function isDated(tokens: Token[], numbers: number[]): boolean {
  if (numbers.length === 0) return false;
  // After a date in the path comes the name of a post.
  const path = tokens.filter(({ inPath }) => inPath);
  const inQuery = tokens.some(({ inPath, kind }) => !inPath && (kind === 'date' || kind === 'number'));
  if (!inQuery && (path.at(-1)?.kind === 'word' || isSlug(path.at(-1)?.shape ?? ''))) return false;
  if (tokens.some(({ kind }) => kind === 'date') || numbers.some(isMidnight)) return true;
  return numbers.some(isYear) && numbers.some((value) => value >= 1 && value <= 53);
}

const hasTwice = (items: string[]): boolean => new Set(items).size < items.length;

function repetitionOf(tokens: Token[]): Place['repeats'] {
  const folders = tokens.filter(({ inPath, shape }) => inPath && /[a-z%]/i.test(shape.replace(/\{\w+\}/g, '')));
  if (hasTwice(folders.map(({ value }) => value))) return 'path';
  const path = tokens.filter(({ inPath }) => inPath).map(({ value }) => value);
  if (path.length - new Set(path).size >= MOST_REPEATED_NUMBERS) return 'path';
  const parameters = tokens.filter(({ inPath, slot }) => !inPath && slot !== '?');
  const names = parameters.map(({ slot }) => slot.replace(/^(?:amp(?:;|%3B))+/, ''));
  // A few numbered names, as in `category1=2&category2=5`, are a hierarchy.
  if (hasTwice(names) || names.length - new Set(names.map(shapeOf)).size >= MOST_REPEATED_NUMBERS) return 'query';
  const nests = ({ slot, value }: Token): boolean =>
    /%25(?:25|2F|3F|3D)/.test(value) ||
    value.includes(`${slot}%3D`) ||
    value.includes(`?${slot}=`) ||
    (value.match(/[^,|~/]{2,}/g)?.length ?? 0) > new Set(value.match(/[^,|~/]{2,}/g)).size + 1;
  return tokens.some(nests) ? 'query' : undefined;
}

function describe(key: string): Place {
  const url = splitUrl(key);
  const pattern = patternOfUrl(url);
  const tokens = tokensOf(url);
  const numbers = tokens.flatMap(numbersOf);
  const dated = isDated(tokens, numbers);
  return {
    origin: url.origin,
    host: url.host,
    hostname: url.hostname,
    segments: url.segments,
    parameters: url.parameters,
    key,
    id: hashText(key),
    pattern,
    patternId: hashText(pattern),
    tokens,
    numbers,
    dated,
    repeats: repetitionOf(tokens),
  };
}

const places = new LRUCache<string, Place>({ max: 2048, memoMethod: describe });

export function placeOf(key: string): Place {
  return places.memo(key);
}

/** Whatever the order of its parameters. */
export function hashTokens(place: Place, tokens: Token[]): number {
  const isFolder = place.segments.at(-1) === '' || place.tokens.some(({ slot }) => slot === INDEX_SLOT);
  return mix(
    tokens.reduce((sum, { hash }) => (sum + hash) | 0, hashText(place.origin)),
    Number(isFolder),
  );
}

/** The tokens of `place` that `other` lacks. */
export function tokensBeyond(place: Place, other: Place): Token[] {
  return place.tokens.filter(({ hash }) => !other.tokens.some((theirs) => theirs.hash === hash));
}

/** The same kind of page, with only a number, date or token changed: next, previous, page 7. */
export function isStep(from: Place, to: Place): boolean {
  // A month and its days may share a pattern.
  if (to.dated && from.numbers.length !== to.numbers.length) return false;
  return from.patternId === to.patternId && tokensBeyond(to, from).every(({ kind }) => kind !== 'word');
}

/** The number that a step changes, such as `offset` beside a steady `limit`; without a step, the last one. */
export function counterOf(place: Place, from: Place | undefined): number {
  const changed = from && isStep(from, place) ? tokensBeyond(place, from).flatMap(numbersOf) : [];
  return changed.at(-1) ?? place.numbers.at(-1) ?? 0;
}

/** A parameter keeps its value and gets more added to it. */
export function swells(from: Place, to: Place): boolean {
  return to.tokens.some(
    ({ inPath, slot, value }) =>
      !inPath &&
      from.tokens.some(
        (old) =>
          old.slot === slot &&
          old.value !== value &&
          old.value !== '' &&
          value.includes(old.value) &&
          /[a-z]/i.test(value.replace(old.value, '').replace(/%\w\w/g, '')) &&
          !/,|%2C/.test(value),
      ),
  );
}

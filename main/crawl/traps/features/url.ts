import { LRUCache } from 'lru-cache';
import { getDomain } from 'tldts';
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
import { hashText } from './hash.ts';
import { isSlug, patternOf, patternOfUrl } from './patterns.ts';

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
  /** Caches, filled when these are first asked for. */
  slotId: number | undefined;
  coarseScope: number | undefined;
  fineScope: number | undefined;
  values: number[] | undefined;
}

/** What can be told from a URL alone. */
export interface UrlFeatures extends SplitUrl {
  /** The canonical URL. `id` is its hash. */
  key: string;
  id: number;
  pattern: string;
  patternId: number;
  tokens: Token[];
  /** The numbers in it, those of dates taken apart. */
  numbers: number[];
  /** A date is all that tells it from its neighbours. */
  dated: boolean;
  /** Where it repeats itself, as `/sub/img/sub/` and `?a=1&a=1` do. */
  repeats: 'path' | 'query' | undefined;
  /** The caches of `spacesOf` and `familyOf`. */
  spaces: number[] | undefined;
  family: number | undefined;
}

/** The slot of a last segment such as `index.html`, which may stand for its folder. */
export const INDEX_SLOT = '/index';
/** Bounds the work on a runaway address, of which the start and the end are kept. */
const MAX_TOKENS = 48;
/** Numbers repeat in real addresses (`/2020/01/01/`, `cat1=2&cat2=5`), so a cycle takes this many repeats. */
const MIN_NUMBER_REPEATS = 3;
export const MAX_WEEK_NUMBER = 53;

export const isParameter = ({ inPath, slot }: Token): boolean => !inPath && slot !== INDEX_SLOT;

/** Its path segments, less the script that takes the others as its route. */
export function pathOf({ tokens, segments }: UrlFeatures): Token[] {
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
    slotId: undefined,
    coarseScope: undefined,
    fineScope: undefined,
    values: undefined,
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
  return tokens.length > MAX_TOKENS ? [...tokens.slice(0, MAX_TOKENS / 2), ...tokens.slice(-MAX_TOKENS / 2)] : tokens;
}

export function numbersOf({ value, kind }: Token): number[] {
  if (kind === 'word' || kind === 'id') return [];
  const groups = decodeLeniently(kind === 'date' ? withMonthNumbers(value) : value).match(/\d+/g) ?? [];
  if (kind === 'number') return groups.map(Number);
  return groups.flatMap((digits) => (digits.length > 4 ? (digits.match(/^\d{4}|\d\d/g) ?? []) : digits)).map(Number);
}

export const isYear = (value: number): boolean => value >= 1900 && value < 2200;
/** A Unix time after 1979 on a whole half hour, which is midnight in some time zone. */
export const isMidnight = (value: number): boolean => value > 3e8 && value % 1800 === 0;

function isDated(tokens: Token[], numbers: number[]): boolean {
  if (numbers.length === 0) return false;
  // `/2020/05/spring-walk` is a post, not a date.
  const path = tokens.filter(({ inPath }) => inPath);
  const inQuery = tokens.some(({ inPath, kind }) => !inPath && (kind === 'date' || kind === 'number'));
  if (!inQuery && (path.at(-1)?.kind === 'word' || isSlug(path.at(-1)?.shape ?? ''))) return false;
  if (tokens.some(({ kind }) => kind === 'date') || numbers.some(isMidnight)) return true;
  return numbers.some(isYear) && numbers.some((value) => value >= 1 && value <= MAX_WEEK_NUMBER);
}

const countRepeats = (items: string[]): number => (items.length < 2 ? 0 : items.length - new Set(items).size);

function repeatsInPath(path: Token[]): boolean {
  const repeats = countRepeats(path.map(({ value }) => value));
  if (repeats === 0 || repeats >= MIN_NUMBER_REPEATS) return repeats > 0;
  const names = path.filter(({ shape }) => /[a-z%]/i.test(shape.replace(/\{\w+\}/g, ''))).map(({ value }) => value);
  // One word may come twice by chance, as a route and as a folder: `/docs/v2/docs/intro`.
  return names.some((name, index) => name === names[index + 1]) || countRepeats(names) > 1;
}

function repeatsInQuery(parameters: Token[]): boolean {
  if (parameters.length < 2) return false;
  if (countRepeats(parameters.map(({ slot }) => slot.replace(/^(?:amp(?:;|%3B))+/, ''))) > 0) return true;
  // Numbered names repeat only with their values: `x1=1&x2=1`, but not the levels of a menu, `p1=tools&p2=saws`.
  return countRepeats(parameters.map(({ slot, value }) => `${shapeOf(slot)}=${value}`)) >= MIN_NUMBER_REPEATS;
}

/** The value holds an address, or a list that repeats itself. */
const nests = ({ slot, value }: Token): boolean =>
  /[%?,|~/]/.test(value) &&
  (/%25(?:25|2F|3F|3D)/.test(value) ||
    value.includes(`${slot}%3D`) ||
    value.includes(`?${slot}=`) ||
    countRepeats(value.match(/[^,|~/]{2,}/g) ?? []) > 1);

function repetitionOf(tokens: Token[]): UrlFeatures['repeats'] {
  if (repeatsInPath(tokens.filter(({ inPath }) => inPath))) return 'path';
  const parameters = tokens.filter(({ inPath, slot }) => !inPath && slot !== '?');
  return repeatsInQuery(parameters) || tokens.some(nests) ? 'query' : undefined;
}

function describe(key: string): UrlFeatures {
  const url = splitUrl(key);
  const { origin, host, hostname, segments, parameters } = url;
  const pattern = patternOfUrl(url);
  const tokens = tokensOf(url);
  const numbers: number[] = [];
  for (const each of tokens) numbers.push(...numbersOf(each));
  return {
    origin,
    host,
    hostname,
    segments,
    parameters,
    key,
    id: hashText(key),
    pattern,
    patternId: hashText(pattern),
    tokens,
    numbers,
    dated: isDated(tokens, numbers),
    repeats: repetitionOf(tokens),
    spaces: undefined,
    family: undefined,
  };
}

/** A URL is asked about several times in quick succession: as a new link, for its pattern, and when it is judged. */
const cache = new LRUCache<string, UrlFeatures>({ max: 2048, memoMethod: describe });

export const featuresOf = (key: string): UrlFeatures => cache.memo(key);

/** A link to another site needs its pattern alone, which is half the work. */
export const cachedPatternOf = (key: string): string => cache.peek(key)?.pattern ?? patternOf(key);

/** The name under which the subdomains of one registrable domain share their state: `*.example.org`. */
export function domainOf(hostname: string): string | undefined {
  const domain = getDomain(hostname);
  return domain && domain !== hostname ? `*.${domain}` : undefined;
}

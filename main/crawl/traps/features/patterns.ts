import { parsePattern, REST } from '../../../url/pattern.ts';
import {
  decodeLeniently,
  extensionOf,
  kindOfShape,
  routeOf,
  shapeOf,
  splitUrl,
  type SplitUrl,
} from '../../../url/shapes.ts';

/** Folders past this depth are not told apart by name. */
const NAMED_FOLDERS = 3;
/** What lies past these is written `{...}`, so that an ever longer address does not make ever new patterns. */
const MAX_SEGMENTS = 7;
const MAX_PARAMETERS = 8;
/** A name that is longer than this is a title, as in `/how-to-grow-late-tomatoes`. */
const MAX_NAME = { chars: 32, words: 3 };

/** Whether a segment names one page, not a kind of page. */
export function isSlug(shape: string): boolean {
  const words = decodeLeniently(shape).replace(/\{\w+\}/g, '');
  return words.length > MAX_NAME.chars || (words.match(/\p{L}{2,}/gu)?.length ?? 0) > MAX_NAME.words;
}

function segmentPatterns(segments: string[], leafIsScript: boolean): string[] {
  const leaf = segments.at(-1) === '' ? segments.length - 2 : segments.length - 1;
  const shapes = segments.slice(0, MAX_SEGMENTS).map((segment, index) => {
    if (segment === '') return '';
    const shape = shapeOf(segment);
    const extension = index === leaf ? extensionOf(shape) : '';
    const named = index === leaf ? leafIsScript : index < NAMED_FOLDERS;
    const words = shape.slice(0, shape.length - extension.length).replace(/\{\w+\}|%\w\w/g, '');
    const mostlyVariable = kindOfShape(shape) !== 'word' && (words.match(/[a-z]{2,}/gi)?.length ?? 0) <= 1;
    return !isSlug(shape) && (named || mostlyVariable) ? shape : `{name}${extension}`;
  });
  if (segments.length > MAX_SEGMENTS) shapes[MAX_SEGMENTS - 1] = REST;
  return shapes;
}

/** A value that is a path is grouped as paths are. */
function routePattern(value: string, leafIsScript: boolean): string {
  const separator = value.includes('/') ? '/' : '%2F';
  return segmentPatterns(value.split(separator), leafIsScript).join(separator).replace(REST, '{any}');
}

/** Keeps the words that say which kind of page a script serves: `?mod=news&k=7` is `?k={n}&mod=news`. */
function queryPattern(url: SplitUrl): string {
  const { parameters } = url;
  const route = routeOf(url);
  const shapes = new Map<string, string | null>();
  for (const [name, value] of parameters) {
    const shape = value === null ? null : shapeOf(value);
    if (value === null) shapes.set(isSlug(shapeOf(name)) ? '{any}' : shapeOf(name), null);
    else shapes.set(shapeOf(name), shapes.has(shapeOf(name)) ? '{any}' : shape);
  }
  const words = [...shapes].filter(([, shape]) => shape && /^[a-z][\w.-]{0,23}$/i.test(shape)).map(([name]) => name);
  const others = shapes.size - Number(route !== undefined);
  const kept = words.slice(0, others <= 1 ? 0 : words.length <= 2 && words.length < others ? 2 : 1);
  const pairs = [...shapes].map(([name, shape]) => {
    if (shape === null) return name;
    if (name === route?.[0] && shape !== '{any}') return `${name}=${routePattern(route[1], others > 0)}`;
    if (kept.includes(name) || /^[a-z]{0,8}[-_]?\{\w+\}$/i.test(shape)) return `${name}=${shape}`;
    return `${name}={any}`;
  });
  pairs.sort();
  return (pairs.length > MAX_PARAMETERS ? [...pairs.slice(0, MAX_PARAMETERS), REST] : pairs).join('&');
}

/** The pattern of one URL, such as `example.org/events/{date}`. It always holds a placeholder. */
export function patternOfUrl(url: SplitUrl): string {
  const path = segmentPatterns(url.segments, url.parameters.length > 0).join('/');
  if (url.parameters.length === 0) return `${url.host}/${path.includes('{') ? path : `${path}{name}`}`;
  const query = queryPattern(url);
  return `${url.host}/${path}?${query}${`${path}${query}`.includes('{') ? '' : `&${REST}`}`;
}

export const patternOf = (key: string): string => patternOfUrl(splitUrl(key));

/** What the texts have in common: their shape, their leading folders, or nothing. */
function commonTemplate(texts: string[]): string | undefined {
  const shapes = texts.map(shapeOf);
  if (shapes.every((shape) => shape === shapes[0])) return shapes[0];
  const [first = ''] = shapes;
  const folders = [...first.matchAll(/\/|%2F/g)].map((slash) => first.slice(0, slash.index + slash[0].length));
  const folder = folders.findLast((start) => shapes.every((shape) => shape.startsWith(start)));
  return folder && `${folder}{any}`;
}

function commonQuery(urls: SplitUrl[]): string {
  const pairs = [...new Set(urls[0]?.parameters.map(([name]) => name))].flatMap((name) => {
    const values = urls.map((url) => url.parameters.find((parameter) => parameter[0] === name));
    if (values.includes(undefined)) return [];
    return `${shapeOf(name)}=${commonTemplate(values.map((parameter) => parameter?.[1] ?? '')) ?? '{any}'}`;
  });
  return [...pairs.slice(0, MAX_PARAMETERS), REST].join('&');
}

/** Whether a pattern has no word or shape of its own, as `example.org/{...}`. */
export const namesNothing = (pattern: string): boolean =>
  !/[^/?&]/.test(pattern.slice(pattern.indexOf('/')).replaceAll(REST, '').replaceAll('{name}', ''));

/** Whether a pattern names only a folder in which this page lies further down, as `/project/{...}` does. */
export function namesOnlyFolderOf(pattern: string, key: string): boolean {
  const folder = /^([^{?]*\/)(?:\{name\}\/)*(?:\{\.\.\.\}|\{name\}\/?)(?:\?\{\.\.\.\})?$/.exec(pattern)?.[1];
  const { host, segments } = splitUrl(key);
  const path = [host, ...segments].join('/');
  return folder !== undefined && path.startsWith(folder) && path !== folder;
}

/** The named folders that a pattern begins with. */
export const foldersOf = (pattern: string): string =>
  pattern
    .replace(/\?.*/, '')
    .split('/', 1 + NAMED_FOLDERS)
    .join('/');

/** A narrow pattern that matches all these URLs of one host. */
export function patternCovering(keys: string[]): string {
  const own = patternOf(keys[0] ?? '');
  if (keys.every((key) => patternOf(key) === own)) return own;
  const urls = keys.map(splitUrl);
  const lengths = urls.map((url) => url.segments.length);
  const shortest = Math.min(...lengths);
  const path = Array.from({ length: shortest }, (_, index) =>
    commonTemplate(urls.map((url) => url.segments[index] ?? '')),
  );
  const host = urls[0]?.host ?? '';
  if (shortest === Math.max(...lengths)) {
    const query = urls.every((url) => url.parameters.length > 0) ? `?${commonQuery(urls)}` : '';
    const text = `${host}/${path.map((template) => template ?? '{name}').join('/')}${query}`;
    const pattern = parsePattern(text);
    if (keys.every((key) => pattern?.matches(key))) return text;
  }
  const folders = path.slice(0, -1);
  const differs = folders.indexOf(undefined);
  // A revision names a trap under whichever view it stands: `/project/{name}/{id}/{...}`.
  const named = folders.slice(0, differs < 0 ? undefined : Math.max(differs, folders.lastIndexOf('{id}') + 1));
  const text = [host, ...named.map((template) => template ?? '{name}'), REST].join('/');
  // Sort links are the same in every folder, so their query is all that names them.
  const byQuery = urls.every((url) => url.parameters.length > 0) ? `${text}?${commonQuery(urls)}` : text;
  return keys.every((key) => parsePattern(byQuery)?.matches(key)) ? byQuery : text;
}

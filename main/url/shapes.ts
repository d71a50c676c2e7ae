/** `word`: a name that a person chose. `id`: a hash, UUID or token. */
export type ValueKind = 'word' | 'number' | 'date' | 'id';

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const DATE =
  /(?<!\d)(?:[12]\d{3}[-_.](?:W\d\d?|(?:1[0-2]|0?[1-9])(?:[-_.][0-3]?\d)?)|[0-3]?\d[-_.][0-3]?\d[-_.][12]\d{3}|(?:19|20)\d\d(?:1[0-2]|0[1-9])(?:[0-2]\d|3[01])?)(?!\d)/g;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH =
  /jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|(?:sep(?:tem)?|octo?|nov(?:em)?|dec(?:em)?)(?:ber)?/i;
const NAMED_DATE = new RegExp(`^(?:\\d{1,4}[-_]?)?(?:${MONTH.source})(?:[-_]?\\d{1,4}){0,2}(?=$|\\.[a-z])`, 'i');
const ESCAPE_OR_RUN = /%[\dA-F]{2}|[a-z\d]+/gi;

/** Whether letters and digits, or upper and lower case, alternate as in a token such as `a8f3k2`. */
function looksRandom(run: string): boolean {
  if (run.length < 6 || /^\d+$/.test(run)) return false;
  if (run.length >= 8 && /^[\da-f]+$/i.test(run) && /\d/.test(run)) return true;
  const alternations = run.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0;
  if (alternations >= 3 || (alternations >= 1 && run.length >= 16)) return true;
  return run.length >= 10 && (run.match(/[A-Z]/g)?.length ?? 0) >= run.length / 3 && /[a-z][A-Z].*[a-z][A-Z]/.test(run);
}

/** A path segment or parameter value with its variable parts replaced: `day-2024-05-01` is `day-{date}`. */
export function shapeOf(text: string): string {
  if (NAMED_DATE.test(text)) return text.replace(NAMED_DATE, '{date}');
  if (/^[a-z._-]*$/.test(text)) return text;
  if (/^-\d+$/.test(text)) return '{n}';
  return text
    .replace(/[{}]/g, encodeURIComponent)
    .replace(UUID, '{id}')
    .replace(DATE, '{date}')
    .replace(ESCAPE_OR_RUN, (run) => {
      if (run.startsWith('%')) return run;
      return looksRandom(run) ? '{id}' : run.replace(/\d+/g, '{n}');
    });
}

/** Cuts out hashes, UUIDs and random tokens. */
export const withoutIds = (text: string): string =>
  text.replace(UUID, '').replace(ESCAPE_OR_RUN, (run) => (looksRandom(run) ? '' : run));

export function withMonthNumbers(date: string): string {
  return date.replace(MONTH, (name) => `-${MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1}-`);
}

export function kindOfShape(shape: string): ValueKind {
  if (!shape.includes('{')) return 'word';
  if (shape.includes('{id}')) return 'id';
  return shape.includes('{date}') ? 'date' : 'number';
}

/** With its dot, or empty. */
export function extensionOf(segment: string): string {
  return /\.[a-z][a-z\d]{0,4}$/i.exec(segment)?.[0] ?? '';
}

export interface SplitUrl {
  /** Scheme, host and port. */
  origin: string;
  /** With its port. */
  host: string;
  hostname: string;
  /** A path that ends in a slash has an empty last segment. */
  segments: string[];
  /** The value is null where there is no equals sign. */
  parameters: [name: string, value: string | null][];
}

/** Some applications join their parameters with semicolons: `?C=N;O=D`. Beside an ampersand, one is part of a value. */
const separatorOf = (query: string): string | RegExp =>
  query.includes(';') && !query.includes('&') ? /;(?=\w+=)/ : '&';

export function splitQuery(query: string, separator = separatorOf(query)): SplitUrl['parameters'] {
  const pairs = query.split(separator).filter(Boolean);
  return pairs.map((pair) => {
    const equals = pair.indexOf('=');
    return equals < 0 ? [pair, null] : [pair.slice(0, equals), pair.slice(equals + 1)];
  });
}

/** Canonical URLs are regular enough to be cut without the cost of a URL parser. */
export function splitUrl(key: string): SplitUrl {
  const hostStart = key.indexOf('//') + 2;
  const slash = key.indexOf('/', hostStart);
  const pathStart = slash < 0 ? key.length : slash;
  const mark = key.indexOf('?', pathStart);
  const host = key.slice(hostStart, pathStart);
  return {
    origin: key.slice(0, pathStart),
    host,
    hostname: host.replace(/:\d+$/, ''),
    segments: key.slice(pathStart + 1, mark < 0 ? undefined : mark).split('/'),
    parameters: mark < 0 ? [] : splitQuery(key.slice(mark + 1)),
  };
}

export function decodeLeniently(text: string): string {
  if (!text.includes('%')) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return text.replace(/%([0-7][\dA-F])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  }
}

/** The leading parameter of a script, where its value is a path: `index.php?route=/a/b`. */
export function routeOf({ segments, parameters }: SplitUrl): [name: string, path: string] | undefined {
  const [name, value] = parameters[0] ?? [];
  if (name === undefined || !value || segments.length > 2 || /\.html?$/.test(segments.at(-1) ?? '')) return undefined;
  return /\/|%2F/.test(value) && !/%3[AF]|[:?]/.test(value) ? [name, value] : undefined;
}

export const folderOf = (key: string): string => key.slice(0, key.lastIndexOf('/') + 1);

// A page often asks for a stored file under an address that differs in something that selects nothing.
import type { ReplayViews } from './storage.ts';

const MAX_CANDIDATES = 200;
const MAX_SEARCHED_PARTS = 8;
/** A rendered page's data may be saved hours after its script read the clock. */
const MAX_CLOCK_DRIFT_MS = 24 * 3600_000;
const CACHE_BUSTER = /^(?:_|_dc|cb|no_?cache|cache_?bust\w*|rand|rnd|random)=|(?:^|=)0\.\d{8,}$/i;
/** jQuery and its like make up a function's name for each request. */
export const JSONP_CALLBACK = /^(?:callback|jsonp|jsoncallback)=([\w$.]+)$/i;
/** On a page `v` may select a video, but on a script, a style or a font it is a version. */
const VERSION = /^(?:v|ver|version|rev|t|ts)=|^[^=]*$/i;
const CODE_FILE = /\.(?:m?js|css|woff2?|[ot]tf|eot)$/i;
const PATH_SESSION = /;(?:jsessionid|phpsessid|sid)=[^/;]*/gi;
const INDEX_FILE = /(?<=\/)(?:index|default)\.[a-z]+$/;
/** What the alias detector calls a token that is a whole segment of the path. */
const SEGMENT_NAME = '/{id}/';
const TOKEN_SEGMENT = /(?<=[^/]\/)(?=[^/]*\d)[^/]{16,}(?=\/)/;

/** A number near the time of the request is the clock. Any other may be an id, or a place in a list. */
function isClock(parameter: string, at: number): boolean {
  const digits = /(?:^|=)(\d{10}|\d{13})$/.exec(parameter)?.[1];
  return digits !== undefined && Math.abs(Number(digits.padEnd(13, '0')) - at) < MAX_CLOCK_DRIFT_MS;
}

/** What selects the content of an address that was asked for at the time `at`. `idle` are the names of learnt aliases. */
function essenceOf(key: string, at: number, idle: string[]): { path: string; parameters: string[] } {
  const [, whole = '', query = ''] = /^([^?#]*)\??([^#]*)/.exec(key) ?? [];
  let path = whole.replace(PATH_SESSION, '').replace(/;[^/;=]*=[^/;]*/g, (pair) => (isIdle(pair) ? '' : pair));
  if (idle.some((name) => INDEX_FILE.test(`/${name}`))) path = path.replace(INDEX_FILE, '');
  if (idle.includes(SEGMENT_NAME)) path = path.replace(TOKEN_SEGMENT, '\0');
  const selects = (parameter: string): boolean =>
    !(parameter === '' || isIdle(parameter) || CACHE_BUSTER.test(parameter) || JSONP_CALLBACK.test(parameter)) &&
    !(isClock(parameter, at) || (CODE_FILE.test(path) && VERSION.test(parameter)));
  return { path, parameters: query.split('&').filter(selects).sort() };

  function isIdle(pair: string): boolean {
    return idle.includes(pair.split('=', 1)[0] ?? '');
  }
}

/** The fetched URLs that stand for `key`. `aliasName` is the token for which the crawl holds it as an alias, if it does. */
export async function otherSpellings(views: ReplayViews, key: string, aliasName?: string): Promise<string[]> {
  const now = Date.now();
  const idle = aliasName === undefined ? [] : [aliasName];
  const [prefix = '', ...rest] = essenceOf(key, now, idle).path.split('\0');
  if (aliasName !== undefined) idle.push(...(await views.aliasNamesUnder(key.split('?', 1)[0] ?? key)));
  const { path, parameters } = essenceOf(key, now, idle);
  const parts = [...rest, ...parameters].slice(0, MAX_SEARCHED_PARTS);
  // A folder's own address begins that of all its pages, so only what may follow a whole path is searched for.
  const endings = rest.length > 0 ? [''] : ['?', ';', '#', ...(idle.length > 0 ? ['index.', 'default.'] : [])];
  const found = parameters.length === 0 && rest.length === 0 ? [prefix] : [];
  for (const ending of endings) {
    for (const other of await views.fetchedUnder(prefix + ending, parts, MAX_CANDIDATES)) {
      const its = essenceOf(other.key, other.at, idle);
      if (its.path === path && its.parameters.join('&') === parameters.join('&')) found.push(other.key);
    }
  }
  return found.filter((other) => other !== key);
}

import type { Address } from '../../url/address.ts';
import { ACT_HINT, actNamed, type Act } from './acts.ts';
import { decodeParameter, splitUrl } from './spelling.ts';

const anyOf = (...words: string[]): RegExp => new RegExp(`^(${words.join('|')})$`, 'i');

/** In these places a verb is what a page is about. */
const READING_HOST = /^(docs?|developers?|wiki|help|support|learn|man)\./;
const READING_FOLDER = anyOf(
  'docs?|documentation|references?|ref|library|manuals?|man\\d?|guides?|tutorials?|learn|how-?to|examples?',
  'help|support|faq|kb|wiki|w|blog|news|articles?|tags?|tagged|categor(y|ies)|topics?|search|questions',
  'dictionary|define|words?|glossary|commands?|functions?|methods?|operators?|packages?|blob|tree|src|source',
);
const OBJECT_FOLDER = anyOf('articles?|posts?|comments?|topics?|answers?');
const LIST_FOLDER = anyOf('cart|basket|wishlist|장바구니');
const OWN_FOLDER = anyOf('accounts?|my-?account|profile|mypage');
const COMMAND_NAME = anyOf('action|act|do|cmd|task');
const MODE_NAME = anyOf('op|mode|a');
const ROUTE_NAME = anyOf('route|r');
const OBJECT_NAME = /^(.*_)?(id|no|num|idx|seq|srl|item|post|comment)$|[a-z]I[dD]$|^[a-z]id$|token|nonce|csrf/;
const SCRIPT_ENDING = /\.(php\d?|aspx?|ashx|jsp|cgi|cfm|do|action)$/i;
const DIRECTION = anyOf('up|down');
const WIKI_LOGOUT = /(special|특수)(:|%3A)userlogout/i;

type Parameter = [name: string, value: string];

/** Names what following the link would do, where its address leaves no doubt. In doubt, it is a page. */
export function actionOf({ key }: Address): string | undefined {
  const { hostname, target } = splitUrl(key);
  if (!ACT_HINT.test(target)) return undefined;
  if (WIKI_LOGOUT.test(target)) return 'log out';
  const mark = target.search(/\?|$/);
  const parameters = target
    .slice(mark + 1)
    .split(/[&;]/)
    .map(readParameter);
  const hasObject = parameters.some(([name, value]) => value !== '' && OBJECT_NAME.test(name));
  const segments = segmentsOf(target.slice(0, mark));
  const inQuery = parameters.map((parameter) => actOfParameter(parameter, segments.at(-1), hasObject)).find(Boolean);
  return (inQuery ?? (READING_HOST.test(hostname) ? undefined : actOfPath(segments, hasObject)))?.name;
}

function segmentsOf(path: string): string[] {
  const segments = path.split('/').filter(Boolean);
  return segments.map((segment) => decodeParameter(segment.replace(/;.*/, '')).replace(SCRIPT_ENDING, ''));
}

function readParameter(pair: string): Parameter {
  const [name = '', value = ''] = pair.split('=', 2).map(decodeParameter);
  return [name, value];
}

/** `add` means nothing by itself, but does in or under a cart. */
function actIn(place: string | undefined, verb: string): Act | undefined {
  return (place && LIST_FOLDER.test(place) ? actNamed(place + verb) : undefined) ?? actNamed(verb);
}

function actOfParameter([name, value]: Parameter, page: string | undefined, hasObject: boolean): Act | undefined {
  if (ROUTE_NAME.test(name)) return value.includes('/') ? actOfPath(segmentsOf(value), false) : undefined;
  if (COMMAND_NAME.test(name) || MODE_NAME.test(name)) {
    // Joomla writes `task=user.logout`.
    const act = actIn(page, value.replace(/^\w+\./, ''));
    return act?.isPlain || hasObject || COMMAND_NAME.test(name) ? act : undefined;
  }
  const act = actIn(page, name);
  if (!act || /^(0|false|no|n)$/i.test(value)) return undefined;
  // `like=7` finds similar things and `del=1` shows deleted ones, as often as not.
  const isOrder = !/^(like|del)$/i.test(name) && (isIdentifier(value) || DIRECTION.test(value));
  return act.isPlain || isOrder ? act : undefined;
}

/** The verb must end the path, but for what it acts on and a direction: `/posts/7/vote/up`, `/cart/add/blue-shirt`. */
function actOfPath(segments: string[], hasObject: boolean): Act | undefined {
  const isProductNamed = actIn(segments.at(-3), segments.at(-2) ?? '')?.name === 'add to cart';
  const position = isProductNamed
    ? segments.length - 2
    : segments.findLastIndex((segment) => !isIdentifier(segment) && !DIRECTION.test(segment));
  const folders = segments.slice(0, position);
  const parent = folders.at(-1) ?? '';
  const isOwn = OWN_FOLDER.test(parent);
  const verb = segments[position] ?? '';
  // Deeper down, a file of that name is a page of a manual.
  const isLogoutFile = (position === 0 || isOwn) && /^(log|sign)[-_]?out\.html?$/i.test(verb);
  const act = actIn(parent, isLogoutFile ? 'logout' : verb);
  if (!act || hasObject) return act;

  // After a date comes an article's name.
  if (folders.some((folder) => READING_FOLDER.test(folder) || isYear(folder))) {
    return isIdentifier(parent) && OBJECT_FOLDER.test(folders.at(-2) ?? '') ? act : undefined;
  }
  const namesObject = isOwn || (isIdentifier(parent) && folders.length > 1) || position < segments.length - 1;
  return act.isPlain || namesObject ? act : undefined;
}

function isYear(text: string): boolean {
  return /^(19|20)\d\d$/.test(text);
}

/** A number or a hash, but not a year: `/vote/2024` is about an election. */
function isIdentifier(text: string): boolean {
  return /^(\d+|[\da-f-]{16,})$/i.test(text) && !isYear(text);
}

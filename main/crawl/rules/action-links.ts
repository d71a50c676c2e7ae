import type { Address } from '../../url/address.ts';
import { ACTION_HINT, actionNamed, type Action } from './actions.ts';
import { decodeParameter, toSpelling } from './spelling.ts';

const anyOf = (...words: string[]): RegExp => new RegExp(`^(${words.join('|')})$`, 'i');

/** Here a verb is the page's subject: `docs.example.org/cli/logout`, `/reference/delete`. */
const DOCUMENTATION_HOST = /^(docs?|developers?|wiki|help|support|learn|man)\./;
const DOCUMENTATION_FOLDER = anyOf(
  'docs?|documentation|references?|ref|library|manuals?|man\\d?|guides?|tutorials?|learn|how-?to|examples?',
  'help|support|faq|kb|wiki|w|blog|news|articles?|tags?|tagged|categor(y|ies)|topics?|search|questions',
  'dictionary|define|words?|glossary|commands?|functions?|methods?|operators?|packages?|blob|tree|src|source',
);
const OBJECT_FOLDER = anyOf('articles?|posts?|comments?|topics?|answers?');
const LIST_FOLDER = anyOf('cart|basket|wishlist|장바구니');
const ACCOUNT_FOLDER = anyOf('accounts?|my-?account|profile|mypage');
const COMMAND_NAME = anyOf('action|act|do|cmd|task');
const MODE_NAME = anyOf('op|mode|a');
const ROUTE_NAME = anyOf('route|r');
const OBJECT_NAME = /^(.*_)?(id|no|num|idx|seq|srl|item|post|comment)$|[a-z]I[dD]$|^[a-z]id$|token|nonce|csrf/;
const SCRIPT_ENDING = /\.(php\d?|aspx?|ashx|jsp|cgi|cfm|do|action)$/i;
const DIRECTION = anyOf('up|down');
const WIKI_LOGOUT = /(special|특수)(:|%3A)userlogout/i;

type Parameter = [name: string, value: string];

/** What following the link would do, such as "log out". Undefined unless the URL leaves no doubt. */
export function actionOf({ key }: Address): string | undefined {
  const { hostname, target } = toSpelling(key);
  if (!ACTION_HINT.test(target)) return undefined;
  if (WIKI_LOGOUT.test(target)) return 'log out';
  const mark = target.search(/\?|$/);
  const pairs = target.slice(mark + 1).split(/[&;]/);
  const parameters = pairs.map(readParameter);
  const hasObject = parameters.some(([name, value]) => value !== '' && OBJECT_NAME.test(name));
  const segments = segmentsOf(target.slice(0, mark));
  const inQuery = parameters.map((parameter) => actionOfParameter(parameter, segments.at(-1), hasObject)).find(Boolean);
  return (inQuery ?? (DOCUMENTATION_HOST.test(hostname) ? undefined : actionOfPath(segments, hasObject)))?.name;
}

function segmentsOf(path: string): string[] {
  const segments = path.split('/').filter(Boolean);
  return segments.map((segment) => decodeParameter(segment.replace(/;.*/, '')).replace(SCRIPT_ENDING, ''));
}

function readParameter(pair: string): Parameter {
  const [name = '', value = ''] = pair.split('=', 2).map(decodeParameter);
  return [name, value];
}

/** `add` alone is no action, but `/cart/add` is. */
function actionIn(folder: string | undefined, verb: string): Action | undefined {
  return (folder && LIST_FOLDER.test(folder) ? actionNamed(folder + verb) : undefined) ?? actionNamed(verb);
}

function actionOfParameter([name, value]: Parameter, page: string | undefined, hasObject: boolean): Action | undefined {
  if (ROUTE_NAME.test(name)) return value.includes('/') ? actionOfPath(segmentsOf(value), false) : undefined;
  if (COMMAND_NAME.test(name) || MODE_NAME.test(name)) {
    // Joomla writes `task=user.logout`.
    const action = actionIn(page, value.replace(/^\w+\./, ''));
    return action?.isUnambiguous || hasObject || COMMAND_NAME.test(name) ? action : undefined;
  }
  // Gnuboard's `good.php?good=nogood`.
  if (name === 'good' && page === 'good') return actionNamed('upvote');
  const action = actionIn(page, name);
  if (!action || /^(0|false|no|n)$/i.test(value)) return undefined;
  // `like=7` finds similar things and `del=1` shows deleted ones, as often as not.
  const isCommand = !/^(like|del)$/i.test(name) && (isIdentifier(value) || DIRECTION.test(value));
  return action.isUnambiguous || isCommand ? action : undefined;
}

/** The verb must be last, apart from an id, a product or a direction: `/posts/7/vote/up`, `/cart/add/blue-shirt`. */
function actionOfPath(segments: string[], hasObject: boolean): Action | undefined {
  const isProductNamed = actionIn(segments.at(-3), segments.at(-2) ?? '')?.name === 'add to cart';
  const position = isProductNamed
    ? segments.length - 2
    : segments.findLastIndex((segment) => !isIdentifier(segment) && !DIRECTION.test(segment));
  const folders = segments.slice(0, position);
  const parent = folders.at(-1) ?? '';
  const isAccount = ACCOUNT_FOLDER.test(parent);
  const verb = segments[position] ?? '';
  // `/logout.html` logs out, but `/builtins/logout.html` is a page of a manual.
  const isLogoutFile = (position === 0 || isAccount) && /^(log|sign)[-_]?out\.html?$/i.test(verb);
  const action = actionIn(parent, isLogoutFile ? 'logout' : verb);
  if (!action || hasObject) return action;

  // `/2020/01/02/logout/` is an article, but `/blog/comments/7/delete` is an action.
  if (folders.some((folder) => DOCUMENTATION_FOLDER.test(folder) || isYear(folder))) {
    return isIdentifier(parent) && OBJECT_FOLDER.test(folders.at(-2) ?? '') ? action : undefined;
  }
  // `/buy/7` is a house or a car for sale, but `/products/7/buy` is an action.
  const hasIdAfter = position < segments.length - 1 && action.name !== 'buy';
  const namesObject = isAccount || (isIdentifier(parent) && folders.length > 1) || hasIdAfter;
  return action.isUnambiguous || namesObject ? action : undefined;
}

function isYear(text: string): boolean {
  return /^(19|20)\d\d$/.test(text);
}

/** A number or a hash, but not a year: `/vote/2024` is about an election. */
function isIdentifier(text: string): boolean {
  return /^(\d+|[\da-f-]{16,})$/i.test(text) && !isYear(text);
}

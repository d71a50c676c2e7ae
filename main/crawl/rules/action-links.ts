import type { Address } from '../urls/address.ts';
import { decodeParameter, splitUrl } from './spelling.ts';

/** Words are compared in lower case and without separators, so `add-to-cart` is `addToCart`. */
const ACTS: { name: string; words: RegExp; isPlain: boolean }[] = [
  act(
    'log out',
    true,
    '(user|member|do|wp|customer|dispmember|procmember)?(log(out|off)|sign(out|off))(ok|proc|action)?|로그아웃',
  ),
  act(
    'add to cart',
    true,
    'add(item|product)?to(cart|basket|bag)|add(cart|basket)|(cart|basket)(add|insert)|buynow|장바구니(담기|추가|넣기)',
  ),
  act(
    'change a list',
    true,
    'addto(wishlist|compare|favou?rites)|removefrom(cart|basket|wishlist)|(empty|clear)(cart|basket)|찜하기',
  ),
  act('unsubscribe', true, 'unsubscribe|수신거부|구독(취소|해지)'),
  act('vote', true, '(up|down|un)vote|vote(up|down)|(투표|추천)하기'),
  act('vote', false, 'vote|like|unlike|dislike|비추천|좋아요'),
  act(
    'delete',
    false,
    '(delete|remove)(post|comment|item|user|account|file|ok|proc)?|(post|comment|board|item)(delete|del)(ok|proc)?|del|destroy|trash|(글|댓글)?삭제(하기)?',
  ),
  act('change a setting', false, 'unwatch|unfollow|mark(all)?(as)?read|rollback|purge'),
];

function act(name: string, isPlain: boolean, words: string): (typeof ACTS)[number] {
  return { name, isPlain, words: new RegExp(`^(${words})$`) };
}

/** Spares nearly every URL the work below. Hangul arrives escaped. */
const HINT =
  /log.?o|sign.?o|cart|basket|bag|buy|add.?to|unsub|vote|like|del|remove|destroy|trash|unwatch|unfollow|read|rollback|purge|%E[A-D]/i;
/** Under these, a verb is what a page is about. */
const READING_FOLDER =
  /^(docs?|documentation|wiki|w|references?|ref|library|manuals?|man\d?|guides?|help|support|faq|kb|learn|tutorials?|howto|blog|news|tags?|tagged|categor(y|ies)|search|dictionary|define|words?|glossary|commands?|functions?|methods?|packages?|blob|tree|src|source|examples?)$/;
const READING_HOST = /^(docs?|developers?|wiki|help|support|learn|man)\./;
const COMMAND_PARAMETER = /^(action|act|do|cmd|op|mode|task|func|a)$/;
const OBJECT_PARAMETER =
  /(^|_)(id|no|num|idx|seq|srl|item|post|comment|key|hash)$|[a-z]Id$|^[a-z]id$|token|nonce|csrf|sesskey/;
const SCRIPT = /\.(php\d?|aspx?|ashx|jsp|cgi|pl|cfm|do|action)$/;
const ACCOUNT_FOLDER = /^(account|accounts|profile|cart|basket)$/;

function wordOf(text: string): string {
  return text.toLowerCase().replace(/[-_+ ]/g, '');
}

function actNamed(word: string): (typeof ACTS)[number] | undefined {
  return word.length <= 40 ? ACTS.find(({ words }) => words.test(word)) : undefined;
}

/** A number or a hash, but not a year: `/vote/2024` is about an election. */
function isIdentifier(text: string | undefined): boolean {
  return text !== undefined && /^(\d+|[\da-f-]{16,})$/i.test(text) && !/^(19|20)\d\d$/.test(text);
}

/** Names what following the link would do, where its address leaves no doubt. In doubt it is a page. */
export function actionOf({ key }: Address): string | undefined {
  const { hostname, target } = splitUrl(key);
  if (!HINT.test(target)) return undefined;
  const mark = target.search(/\?|$/);
  const parameters = target
    .slice(mark + 1)
    .split(/[&;]/)
    .map((pair) => pair.split('=', 2).map(decodeParameter));
  return (
    actInQuery(parameters) ?? (READING_HOST.test(hostname) ? undefined : actInPath(target.slice(0, mark), parameters))
  );
}

function actInQuery(parameters: string[][]): string | undefined {
  for (const [name = '', value = ''] of parameters) {
    const asName = actNamed(wordOf(name));
    // `like=1` and `del=0` are as often filters.
    const isOrder = asName?.isPlain
      ? !/^(0|false|no)$/.test(value)
      : name.length > 3 && !/like/i.test(name) && (isIdentifier(value) || /^(up|down)$/.test(value)) && value !== '0';
    if (asName && isOrder) return asName.name;
    const isCommand = COMMAND_PARAMETER.test(name.toLowerCase());
    const asValue = isCommand ? actNamed(wordOf(value).replace(/^\w+\./, '')) : undefined;
    if (asValue) return asValue.name;
    if (/^(route|r|title)$/.test(name) && /^(Special:UserLogout|[\w/]+\/(logout|cart\/add))$/.test(value)) {
      return value.endsWith('add') ? 'add to cart' : 'log out';
    }
  }
  return undefined;
}

function actInPath(path: string, parameters: string[][]): string | undefined {
  const written = path.split('/').filter(Boolean);
  const segments = written.map((segment) => wordOf(decodeParameter(segment.replace(/;.*/, ''))));
  if (/^(special|특수):(userlogout|로그아웃)$/.test(segments.at(-1) ?? '')) return 'log out';
  const hasObject = parameters.some(([name = '', value]) => value && OBJECT_PARAMETER.test(name));

  // The verb ends the path, or only its object and a direction follow it.
  let position = segments.length - 1;
  while (position > 0 && (isIdentifier(written[position]) || /^(up|down)$/.test(segments[position] ?? ''))) position--;
  const segment = segments[position] ?? '';
  const word = segment.replace(SCRIPT, '');
  const parent = segments[position - 1] ?? '';
  const found = actNamed(word) ?? (/^(cart|basket)$/.test(parent) ? actNamed(parent + word) : undefined);
  if (!found) return undefined;

  const namesObject = hasObject || position < segments.length - 1;
  const followsObject =
    isIdentifier(written[position - 1]) &&
    !/^(19|20)\d\d$/.test(segments[position - 2] ?? '') &&
    !/^(19|20)\d\d$/.test(segments[position - 3] ?? '');
  if (segments.slice(0, position).some((folder) => READING_FOLDER.test(folder)) && !hasObject) return undefined;
  return found.isPlain || namesObject || followsObject || (found.name === 'delete' && ACCOUNT_FOLDER.test(parent))
    ? found.name
    : undefined;
}

// How the pages of a list name each other.

const PAGE_NAME =
  '(?:(?:cur|curr|current|now|n|c|i|go|v|list|board)[_-]?)?(?:page|pg)(?:d|[_-]?(?:no|num|number|index|idx))?|cp|pn|seite';
const OFFSET_NAME = '(?:article\\.|pager\\.)?(?:offset|ofs|start|limitstart|skip)';
const PAGE_PART = new RegExp(`([?&;](?:(${OFFSET_NAME})|${PAGE_NAME})=|/page[/-]?)(\\d{1,7})(?=$|[&;/.?])`, 'i');
const NEXT_TEXT =
  /^[\s«‹<←[]*(?:next|older|more|load more|다음|더 ?보기|次へ|下一页)(?: ?(?:page|posts|entries|페이지|목록))?(?:로| ?이동|로 이동)?[\s»›>→\]]*$|^\s*[»›>→▶]{1,2}\s*$/im;
const NUMBER_TEXT = /^\[?(?:page )?([2-9]|[1-9]\d{1,5})(?: ?페이지)?\]?$/im;
const OTHER_PAGER_TEXT = /^\P{L}*(?:$|prev|newer|last|first|end|이전|처음|끝|맨|마지막)/iu;

export interface TextLink {
  key: string;
  text: string;
}

/** The number in `?page=3` or `/page/3/`. */
export function pageNumberIn(key: string): number | null {
  const match = PAGE_PART.exec(key);
  return match && match[2] === undefined ? Number(match[3]) : null;
}

/** Its address says that it is past the first page of a list, or was reached from there. */
export function isLaterPage(key: string): boolean {
  const match = PAGE_PART.exec(key);
  return match !== null && Number(match[3]) > (match[2] === undefined ? 1 : 0);
}

/** The same address under another page number, or with null under none. */
export function withPageNumber(key: string, page: number | null): string {
  if (page !== null) return key.replace(PAGE_PART, `$1${page}`);
  return key
    .replace(PAGE_PART, (_, start: string) => (start.startsWith('?') ? '?' : ''))
    .replace('?&', '?')
    .replace(/\?$/, '');
}

/** The host and path, without an extension or a named page number. */
function pathOf(key: string): string {
  const { host, pathname } = new URL(key);
  return (
    host +
    withPageNumber(pathname, null)
      .replace(/\.[a-z]{2,5}$/, '')
      .replace(/\/(?:index)?$/, '')
  );
}

/** `/news/page/2/`, `/news/2`, `/news/index_2.html` and `/news/` may be one list. */
function isSameList(from: string, to: string): boolean {
  const unnumbered = (path: string): string =>
    path.replace(/(?:\/index)?[/_-]p?\d+$|(?<=\/[a-z]+)\d+$/, '').replace(/\/index$/, '');
  const [own, other] = [pathOf(from), unnumbered(pathOf(to))];
  return other === own || other === unnumbered(own);
}

/** A post's number may be a link too, but then its subject is another text of that link. */
const hasPagerText = (text: string): boolean =>
  (NUMBER_TEXT.test(text) || NEXT_TEXT.test(text)) &&
  text.split('\n').every((line) => NUMBER_TEXT.test(line) || NEXT_TEXT.test(line) || OTHER_PAGER_TEXT.test(line));

/** The parameters that have a value. */
const parametersOf = (key: string): string[] =>
  (withPageNumber(key, null).split('?')[1] ?? '').split('&').filter((pair) => /=./.test(pair));

/** Whether the link leads to another page of the list that it stands on. */
export function isPagerLink(from: string, { key, text }: TextLink): boolean {
  const isNamed = hasPagerText(text);
  if ((!isNamed && !isLaterPage(key)) || !isSameList(from, key)) return false;
  // A post may have its list's path and page number, as in `board.php?bo_table=news&wr_id=7&page=2`.
  return isNamed || parametersOf(key).every((pair) => parametersOf(from).includes(pair));
}

const numbersIn = (key: string): number[] => (key.slice(key.indexOf('/', 8)).match(/\d+/g) ?? []).map(Number);

/** How far into its list a page is, by the number that its address has and that of `other` has not. */
function positionOf(key: string, other: string): number {
  const named = PAGE_PART.exec(key)?.[3];
  if (named !== undefined) return Number(named);
  const others = numbersIn(other);
  return numbersIn(key).findLast((number, index) => number !== others[index]) ?? 0;
}

export const isAhead = (key: string, other: string): boolean => positionOf(key, other) > positionOf(other, key);

/** The link to the page after this one. Numbers go first, since 다음 often skips ten pages. */
export function nextPageOf<Link extends TextLink>(from: string, links: Link[]): Link | undefined {
  const pager = links.filter((link) => isPagerLink(from, link));
  const ahead = pager
    .filter(({ key, text }) => NUMBER_TEXT.test(text) || isLaterPage(key))
    .filter(({ key }) => isAhead(key, from))
    .sort((one, other) => positionOf(one.key, from) - positionOf(other.key, from));
  return ahead[0] ?? pager.find(({ text }) => NEXT_TEXT.test(text));
}

/** The last number in an address apart from its page number: in most boards, the post's. */
export const serialOf = (key: string): number => numbersIn(withPageNumber(key, null)).at(-1) ?? 0;

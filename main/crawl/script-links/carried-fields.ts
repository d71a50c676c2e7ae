// A board's links share one form, so each sends what was left in it: a post gets the number of the list's page, and
// the list gets the id of the post that was open. Both only serve the way back, and would multiply the addresses.
import { wordsOf } from '../../page/script/acting.ts';
import { isPostback, postOf, postTarget } from '../../url/post.ts';
import { fieldsOf, nameOf } from './posted-form.ts';
import { pageValue, type PageContext } from './template.ts';

/** A bare `page` is left out, since it may be a page of the document itself. */
const PAGE_NUMBER = /^(?:page_?(?:index|no|num|number)|(?:c|cur|curr|current|now)_?page(?:_?no)?)$/i;
/** Only names that cannot be a board's or a menu's. */
const POST_ID = /^(?:ntt|article|post|pst|notice|bbsctt|wr)_?(?:id|no|sn|seq|idx)$/i;
/** The search box of eGovFrame, whose fields are optional. Other sites may require theirs. */
const SEARCH_FIELD = /^search(?:Cnd|Wrd|Condition|Keyword)$/;
/** Such a list belongs to its post. */
const OF_A_POST = /comment|cmm?n?t|repl|answer|file|atch|attach|satisf|stsfdg|relat|histor|version|image|photo/i;

const valueOf = (field: string): string => field.slice(nameOf(field).length + 1);
const isList = (name: string): boolean => /\blist\b/.test(wordsOf(name));

/** The address that a script in `page` leads to, as it would be from the list's first page and with no post open. */
export function withoutCarriedFields(href: string, page: PageContext): string {
  const post = postOf(href);
  if (href.includes('#') || (post && isPostback(post))) return href;
  const [target, fields] = [postTarget(href), fieldsOf(href)];
  const ids = fields.filter((field) => POST_ID.test(nameOf(field)) && /[^0]/.test(valueOf(field)));
  if (ids.length === 0 || href.split('?').length > 2) return href;
  const isOpen = (field: string): boolean => page.parameters.get(nameOf(field)) === valueOf(field);
  const name = target.slice(target.lastIndexOf('/') + 1);
  if (isList(name)) {
    const isBoardList = !OF_A_POST.test(new URL(target).pathname) && !page.url.pathname.endsWith(name);
    const kept = fields.filter((field) => !(isBoardList && ids.includes(field) && isOpen(field)));
    return kept.length > 0 ? `${target}?${kept.join('&')}` : target;
  }
  if (ids.some(isOpen)) return href;
  const isCarried = (field: string): boolean =>
    PAGE_NUMBER.test(nameOf(field)) && Number(valueOf(field)) > 1 && pageValue(nameOf(field), page) === valueOf(field);
  const needed = fields.filter((field) => !SEARCH_FIELD.test(nameOf(field)));
  return `${target}?${needed.map((field) => (isCarried(field) ? `${nameOf(field)}=1` : field)).join('&')}`;
}

// A link such as `?skin=dark`, `?lang=fr` or `?sort=price` often sets a cookie that alters every later page. A crawl
// follows all such links, so its pages would depend on the order of its requests, and differ at each recrawl.
import type { ClaimedUrl } from '../../model/records.ts';
import { decodeLeniently } from '../../url/shapes.ts';

/** What becomes of a cookie that repeats a choice in the request's address. `first`: it is kept unless one is set. */
export type ChoiceCookies = 'first' | 'none';

/** A longer value may be a session's. */
const MAX_CHOICE_CHARS = 20;
/** As in `?over18=yes`, which may open a site. */
const CONSENT = /^(?:1|y|yes|true|on|ok|all|(?:accept|agree|allow|confirm)\w*)$/;
const TOKEN = /^(?=.*\d)(?=.*[a-z])[a-z\d-]{8,}$|^\d{6,}$/;

/** Whether the cookie holds the value of one of the address's parameters, alone or in a list of settings. */
export function repeatsChoice(name: string, value: string, { searchParams }: URL): boolean {
  const text = decodeLeniently(value).toLowerCase().replaceAll('"', '');
  const settings = text.split(/[,&|{}]/).map((setting) => setting.trim().replace(':', '='));
  return [...searchParams].some((parameter) => {
    const [key = '', choice = ''] = parameter.map((part) => part.toLowerCase());
    if (choice.length > MAX_CHOICE_CHARS || TOKEN.test(choice)) return false;
    if (text !== choice) return settings.includes(`${key}=${choice}`);
    // `?page=2` and `visits=2` may be alike by chance.
    return !CONSENT.test(choice) && (/^\D+$/.test(choice) || (choice !== '' && name.toLowerCase().includes(key)));
  });
}

/** A site may show nothing until a language or a country is chosen on its root. */
export const mayOpenSite = ({ role, depth, key }: ClaimedUrl): boolean =>
  role === 'page' && depth <= 1 && key.includes('?');

/**
 * Only links are doubted: the operator chose a root, and the site a redirect. A link in a root's content may make the
 * first choice. One in its menus or footer may not, since that site is open already.
 */
export function choiceCookiesOf({ role, hops, attempts, isInRootContent }: ClaimedUrl): ChoiceCookies | undefined {
  if ((role !== 'page' && role !== 'listed') || hops > 0 || attempts > 0) return undefined;
  return isInRootContent ? 'first' : 'none';
}

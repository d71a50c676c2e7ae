// What an `href` shows by itself: a slip of the keyboard, or the name of a place in a page.

const SCHEME = /^([a-z][a-z\d+.-]*):/i;
/** `htp`, `hhtp`, `htpps`, `ttps`, `httpa`, `malto`. An unknown scheme alone is no slip: apps have their own. */
const NEARLY_KNOWN_SCHEME =
  /^(?!https?$)(?:(?=.*(?:tp|pt|tt))(?=.*h|.*tt)[htps]{3,7}|htt.s?|https?.|h.tps?|ht.ps?|(?:https?){2}|mailt|mai?lto.|ma[il]to|mailot|milto|mialto|mail-to|emailto)$/i;
const SCHEME_AS_HOST = /^https?$/;
/** Such as the comma of `example,org`, which the URL parser lets pass. */
const ODD_HOST = /[,;!$&'()*+="]|\.\.|^\./;
/** `mailto:debian- ports @example.org`, but not `mailto:Ann <ann@example.org>` nor a list with spaces after its commas. */
const SPACE_IN_MAIL_ADDRESS = /^mailto:(?![^?]*(?:<|%3C|[,;"]))(?=[^?]*@) *[^\s?]+ +[^\s?]/i;
/** Other `file:` links may be meant, as in an intranet or an installed manual. */
const ON_AUTHORS_DISK = /^(?:(?:file:\/*)?[a-z]:[\\/]|file:\/+(?:Users|home)\/)/i;
/** A script fills it in before anyone can follow it. */
const PLACEHOLDER = /\{\{|\$\{|<%/;

/** Whether no browser can follow it, wherever it was meant to lead. */
export function isMistyped(written: string): boolean {
  const href = written.trim();
  const scheme = SCHEME.exec(href)?.[1]?.toLowerCase();
  if (PLACEHOLDER.test(href)) return false;
  if (scheme === 'mailto') return SPACE_IN_MAIL_ADDRESS.test(href.replaceAll('%20', ' '));
  if (scheme !== undefined && scheme !== 'http' && scheme !== 'https')
    return NEARLY_KNOWN_SCHEME.test(scheme) || ON_AUTHORS_DISK.test(href);
  if (scheme === undefined && !href.startsWith('//')) return false;
  const host = URL.parse(href, `${scheme ?? 'https'}://page.invalid/`)?.hostname;
  return host === undefined || SCHEME_AS_HOST.test(host) || ODD_HOST.test(host);
}

/** `#top` needs no element. `#none` and `#0` are written for links that are meant to lead nowhere. */
const NO_PLACE = /^(?:top|none|0|_|void|null|javascript.*|;)?$/i;
/** A route such as `#!/cart` or `#/cart`, or a state such as `#page=2`, is read by a script. */
const FOR_SCRIPTS = /^[!/?]|[=&]/;

/** The name of the element that a link must find, still percent-encoded. Null if it needs none. */
export function placeIn(href: string): string | null {
  const mark = href.indexOf('#');
  if (mark < 0) return null;
  // What follows `:~:` is text for the browser to look for.
  const [name = ''] = href.slice(mark + 1).split(':~:', 1);
  return NO_PLACE.test(name.trim()) || FOR_SCRIPTS.test(name) ? null : name.trimEnd();
}

/** A browser looks for the name as written, and then decoded. */
export function spellingsOf(place: string): string[] {
  try {
    return [place, decodeURIComponent(place)];
  } catch {
    return [place];
  }
}

/** The id that the usual scripts give a heading that has none. */
export const slugOf = (heading: string): string =>
  heading
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_-]/gu, '')
    .replace(/\s+/g, '-');

import { replayHref, savedAddress } from '../../shared/replay-paths.ts';

const home = document.currentScript?.dataset.home ?? '';
const server = new URL(document.URL).origin;

/** The saved origin that the page's bare paths belong to. */
export const pageOrigin = (): string => new URL(savedAddress(new URL(document.baseURI).pathname, home)).origin;

export const isHomePage = (): boolean => pageOrigin() === home;

/** An address that a script has built, as one of the replay server. Other values stay as they are. */
export function mapped<Value>(value: Value): Value | string {
  if (typeof value !== 'string' && !(value instanceof URL)) return value;
  // A script may have put `location.origin` or `location.host` before a path.
  const text = String(value).trim();
  const own = /^(?:https?:)?\/\/([^/?#]*)(.*)$/is.exec(text);
  if (own?.[1] === location.host) return server + (replayHref(own[2] || '/', pageOrigin(), home) ?? own[2]);
  const path = replayHref(text, pageOrigin(), home);
  if (path === undefined) return value;
  return path.startsWith('/') ? server + path : path;
}

export const mappedSourceSet = (set: string): string =>
  set.replace(/(^\s*|,\s*)((?:https?:)?\/\S*)/gi, (_, before: string, href: string) => before + mapped(href));

export const mappedCss = (css: string): string =>
  css.replace(
    /(url\(\s*["']?|@import\s*["'])((?:https?:)?\/[^"')\s]*)/gi,
    (_, before: string, href: string) => before + mapped(href),
  );

/** Only addresses that are loaded at once: a written script runs, or fails for good, before it can be mended. */
export const mappedMarkup = (html: string): string =>
  html.replace(
    /(<(?:script|link|i?frame|img|source|video|audio)\b[^<>]*?\s(?:src|href)\s*=\s*["']?)((?:https?:)?\/[^"'\s>]*)/gi,
    (_, before: string, href: string) => before + mapped(href),
  );

// The files that a page's own code names in whole strings: a rollover's other picture, the slides of a gallery in JSON.
// That they are loaded is a guess, so only a crawl that saves assets asks for them.

export interface NamedFile {
  href: string;
  /** Of the string, without its quotes. */
  start: number;
  end: number;
}

/** A string that is added to another is only a part of an address. */
const FILE_STRING =
  /(\+\s{0,9}|\bsrc\s{0,9}=\s{0,9})?(["'])([^"'`\s<>(){}$*?]{1,500}\.(jpe?g|png|gif|webp|avif|svg|js|css)(?:\?[^"'\s<>{}]{0,500})?)\2(?!\s{0,9}\+)/dgi;
const ROOTED = /^(?:https?:\/)?\//i;
/** A GIF with a query is mostly a counter, and asking for it would count a visit. */
export const COUNTER = /\.gif\?/i;
/** Scripts and their data. Structured data is for search engines, and loads nothing. */
const CODE_TYPE = /^(?:module|application\/json)?$|(?:java|ecma)script/;

export const mayNameFiles = (scriptType: string): boolean => CODE_TYPE.test(scriptType);
export const isHandler = (attribute: string): boolean => attribute.startsWith('on');

/**
 * `base` is the page's. A relative string counts where it is assigned to `src`, or is a path in an event handler:
 * elsewhere it is mostly put after a folder's name. Code on other hosts is mostly a tracker's, and is left out.
 */
export function locateNamedFiles(code: string, base: string, where: 'script' | 'handler'): NamedFile[] {
  return [...code.matchAll(FILE_STRING)].flatMap(({ 1: before = '', 3: written = '', 4: ending = '', indices }) => {
    const href = written.replaceAll('\\/', '/').replaceAll('\\u0026', '&');
    const isAddress = before
      ? !before.startsWith('+')
      : ROOTED.test(href) || (where === 'handler' && href.includes('/'));
    const isForeignCode = /^(?:js|css)$/i.test(ending) && URL.parse(href, base)?.origin !== URL.parse(base)?.origin;
    const [start = 0, end = 0] = indices?.[3] ?? [];
    return isAddress && !isForeignCode && !COUNTER.test(href) && !href.includes('\\') ? { href, start, end } : [];
  });
}

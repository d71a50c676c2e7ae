import { extensionOf, folderOf } from '../../../url/shapes.ts';
import { hashText } from './hash.ts';
import { hasToken } from './tokens.ts';
import { featuresOf, type Token, type UrlFeatures } from './url.ts';

/** Bounds the work on a page with thousands of links. Filters and session tokens show among the first. */
export const MAX_EXAMINED_LINKS = 80;
/** A list of filters offers at least this many choices; a pager or a post offers fewer. */
export const MIN_FILTER_CHOICES = 6;

export interface PageWithLinks {
  url: UrlFeatures;
  /** All of its links, canonical. */
  links: readonly { key: string }[];
}

/** What its links add to its own address, where they add or change just one thing, as a filter's link does. */
export function choicesOf({ url, links }: PageWithLinks): Token[] {
  const own = new Set(url.tokens.map(({ valueHash }) => valueHash));
  return links.slice(0, MAX_EXAMINED_LINKS).flatMap(({ key }) => {
    const { tokens } = featuresOf(key);
    const added = tokens.filter(
      ({ kind, hash, valueHash }) => !(kind === 'word' ? own.has(valueHash) : hasToken(url, hash)),
    );
    return added.length === 1 && tokens.length >= url.tokens.length ? added : [];
  });
}

export const countParameterNames = (tokens: Token[]): number =>
  new Set(tokens.filter(({ inPath }) => !inPath).map(({ slot }) => slot)).size;

/** The address without its extension: `/a/b` and `/a/b.html` may each list the folder `/a/b/`. */
export const stemOf = (key: string): string => key.slice(0, key.length - extensionOf(key).length);

/** A hash of the names that a page lists below itself; 0 where they are only numbers. */
export function listingOf({ url, links }: PageWithLinks): number {
  const namesIn = (folder: string): string[] =>
    links.flatMap(({ key }) => (key.startsWith(folder) ? key.slice(folder.length) : []));
  const children = namesIn(url.key.endsWith('/') ? url.key : `${stemOf(url.key)}/`);
  if (children.some((name) => /^[a-z%]/i.test(name))) return hashText(children.join());
  const names = namesIn(folderOf(url.key));
  return names.some((name) => name.includes('/') && /[a-z%][^/]*\//i.test(name)) ? hashText(names.join()) : 0;
}

import { hashText, mix } from '../features/hash.ts';
import { hasToken, tokensBeyond } from '../features/tokens.ts';
import { hashValue, INDEX_SLOT, type Token, type UrlFeatures } from '../features/url.ts';
import type { ParentPage } from './lineage.ts';

/** A comparison of two revisions adds up to five tokens. An address that adds more is another page. */
export const MAX_ADDED_TOKENS = 5;

/** A URL that names another page and adds something: that page's history, its printable form, its second page. */
export interface View {
  /** The id of the page that it is a view of, and that page's pattern. */
  base: number;
  basePattern: number;
  added: Token[];
  /** Evidence is shared among views with the same slots, of pages with the same pattern. */
  scope: number;
  /** Another view adds two numbers to get here, as a history does to compare revisions. */
  pair: boolean;
  /** It is reached through another view, not from the page itself. */
  indirect: boolean;
}

/** Whether a token has the subject as its value, or as the end of a path: `?next=/posts/12`. */
function names({ valueHash, inPath, value }: Token, subject: number): boolean {
  if (valueHash === subject) return true;
  return !inPath && /\/|%2F/.test(value) && hashValue(value.split(/\/|%2F|%3D/).findLast(Boolean) ?? '') === subject;
}

export const hasTwoNumbers = (tokens: Token[]): boolean => tokens.filter(({ kind }) => kind === 'number').length > 1;

export function scopeOf(basePattern: number, tokens: Token[]): number {
  const slots = tokens.map(({ slot }) => slot);
  return mix(basePattern, hashText(slots.sort().join()));
}

/** The URL as a view of the page that links to it, or of the page which that one is a view of. */
export function viewFromParent(url: UrlFeatures, parent: ParentPage): View | null {
  const { subject, base, basePattern } = parent;
  if (!subject || !url.tokens.some((token) => names(token, subject))) return null;
  const added = tokensBeyond(url, parent.url).filter((token) => token.slot !== INDEX_SLOT && !names(token, subject));
  if (added.length === 0 || added.length > MAX_ADDED_TOKENS) return null;
  const indirect = base !== parent.url.id;
  const isAddedToBase = (token: Token): boolean => added.includes(token) || (!token.inPath && !names(token, subject));
  const pair = indirect && hasTwoNumbers(parent.indirect ? url.tokens.filter(isAddedToBase) : added);
  return { base, basePattern, added, pair, indirect, scope: scopeOf(basePattern, url.tokens) };
}

/** Page 20 of a list may well link to item 20 among the others, which is no view of it. */
export function isSubjectByChance(url: UrlFeatures, subject: number, links: UrlFeatures[]): boolean {
  const own = url.tokens.find((token) => token.valueHash === subject);
  if (own?.kind !== 'number') return false;
  const naming = links.filter((link) => link.tokens.some((token) => names(token, subject)));
  return naming
    .filter((link) => !hasToken(link, own.hash) || link.tokens.length === url.tokens.length)
    .some(({ patternId }) => links.some((link) => link.patternId === patternId && !naming.includes(link)));
}

/** The id of the evidence on one added value, such as `do=edit` or `page=2`. */
export const valueEvidenceId = (view: View, token: Token): number =>
  mix(token.kind === 'word' && !token.inPath ? view.basePattern : view.scope, token.hash);

/** The same, but all numbers under one name share their evidence: `rev={n}`. */
export const evidenceId = (view: View, token: Token): number =>
  token.kind === 'word' ? valueEvidenceId(view, token) : mix(view.scope, hashText(`${token.slot} ${token.shape}`));

/** The views of all pages of a pattern are one trap. */
export const viewClusterId = (view: View): number => mix(view.basePattern, 1);

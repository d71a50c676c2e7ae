import { hashText, mix } from './hash.ts';
import { INDEX_SLOT, isParameter, numbersOf, type Token, type UrlFeatures } from './url.ts';

/** A parameter is known by name and value. A path segment is the same wherever it stands. */
export const tokenId = (token: Token): number => (token.inPath ? token.valueHash : token.hash);

export const hasToken = ({ tokens }: UrlFeatures, hash: number): boolean => tokens.some((token) => token.hash === hash);

/** The tokens of `url` that `other` lacks. */
export const tokensBeyond = (url: UrlFeatures, other: UrlFeatures): Token[] =>
  url.tokens.filter(({ hash }) => !hasToken(other, hash));

/** A hash of the address without its parameters. */
export const scriptOf = ({ tokens }: UrlFeatures): number =>
  tokens.reduce((hash, token) => (isParameter(token) ? hash : mix(hash, token.hash)), 0);

/** A hash of the URL as if it had only these tokens, in any order. */
export function hashTokens(url: UrlFeatures, tokens: Token[]): number {
  const isFolder = url.segments.at(-1) === '' || url.tokens.some(({ slot }) => slot === INDEX_SLOT);
  const sum = tokens.reduce((total, { hash }) => (total + hash) | 0, hashText(url.origin));
  return mix(sum, Number(isFolder));
}

/** The same kind of page, with only a number, date or id changed: next, previous, page 7. */
export function isStep(from: UrlFeatures, to: UrlFeatures): boolean {
  // A month and its days may share a pattern.
  if (to.dated && from.numbers.length !== to.numbers.length) return false;
  return from.patternId === to.patternId && tokensBeyond(to, from).every(({ kind }) => kind !== 'word');
}

/** The number that a step changes, such as `offset` beside a steady `limit`; without a step, the last one. */
export function counterOf(url: UrlFeatures, from: UrlFeatures | undefined): number {
  const changed = from && isStep(from, url) ? tokensBeyond(url, from).flatMap(numbersOf) : [];
  return changed.at(-1) ?? url.numbers.at(-1) ?? 0;
}

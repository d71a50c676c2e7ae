// Evidence that a token is idle is gathered in two scopes: a coarse one learns fast, a fine one confirms it.
import { hashText, mix } from './hash.ts';
import { patternOfUrl } from './patterns.ts';
import { INDEX_SLOT, type Token, type UrlFeatures } from './url.ts';

/** A shorter value is more likely a choice, such as `desc` or `2`, than a session's token. */
const MIN_TOKEN_CHARS = 8;

/** `token`: a long random value. `choice`: one of a few values, such as a page or sort order. `index`: `index.html`. */
export type TokenRole = 'token' | 'choice' | 'index';

export function roleOf({ slot, kind, value }: Token): TokenRole {
  if (slot === INDEX_SLOT) return 'index';
  if (kind === 'date') return 'choice';
  const isLong = value.length >= MIN_TOKEN_CHARS;
  return kind === 'id' || (isLong && !/[%,+]|^[a-z]+[-_.][a-z._-]+$/.test(value)) ? 'token' : 'choice';
}

/** For a token, the whole host. For a choice such as `page`, the URLs that have numbers under the same names. */
export function hashCoarseScope(url: UrlFeatures, token: Token): number {
  // One name may stand for a story's number here and for a session there.
  const form = token.inPath ? token.value.length : token.shape === '{n}';
  if (roleOf(token) === 'token') return hashText(`${token.slot} ${form}`);
  const numbered = url.tokens.filter((other) => other !== token && !other.inPath && other.kind !== 'word');
  const names = numbered.map(({ slot }) => slot).sort();
  return hashText(`${token.slot} ${url.pattern.split('?')[0]} ${names.join()}`);
}

/** Only whole parts are replaced, since a short value may also occur inside the words around it. */
function blankOut(text: string, { value }: Token): string {
  const parts = text.split(/([/;=]|%2F)/);
  return parts.map((part) => (part === value ? '0' : part)).join('');
}

/** The pattern of the URL without the token. */
export function hashFineScope(url: UrlFeatures, token: Token): number {
  const isInSegment = token.inPath || token.slot.startsWith(';');
  const segments = isInSegment ? url.segments.map((segment) => blankOut(segment, token)) : url.segments;
  const parameters = url.parameters
    .filter(([name, value]) => name !== (value === null ? token.value : token.slot))
    .map(([name, value]): [string, string | null] => [name, token.inPath && value ? blankOut(value, token) : value]);
  return mix(hashText(patternOfUrl({ ...url, segments, parameters })), hashText(`${token.slot} token`));
}

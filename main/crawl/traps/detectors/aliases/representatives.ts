// URLs that differ only in idle tokens are aliases. The first of them to be fetched represents the others.
import { hashText, mix } from '../../features/hash.ts';
import { hashTokens } from '../../features/tokens.ts';
import type { Token, UrlFeatures } from '../../features/url.ts';
import type { HostModel } from '../../model/host.ts';
import { SavedState } from '../../state/tables.ts';

export class State extends SavedState {
  /** Of a URL, and of the URL with any one token left open: the `identity` of the page found there. */
  readonly identities = this.tables.map('identities');
  /** Of a URL less its idle tokens: the URL that represents it. */
  readonly representatives = this.tables.map('representatives');
  /** Another hash of each, since on a large host a collision alone must not pass for a fetched alias. */
  readonly secondHashes = this.tables.set('secondHashes');
  /** Of a page that was a repeat: the scopes of the evidence that it added to. */
  readonly coarseScopes = this.tables.map('coarseScopes');
  readonly fineScopes = this.tables.map('fineScopes');
}

export function hashWithout(url: UrlFeatures, token: Token): number {
  const others = url.tokens.filter((other) => other !== token);
  return hashTokens(url, others);
}

/** A hash that all URLs share which differ from this one in that token's value alone. */
export const hashWithAnyValue = (url: UrlFeatures, token: Token): number =>
  mix(hashWithout(url, token), hashText(token.slot));

const secondHashOf = (tokens: Token[]): number =>
  tokens.reduce((sum, { hash, valueHash }) => (sum + mix(valueHash, hash)) | 0, 0);

type Reduction = { key: number; kept: Token[]; idle: [token: Token, scope: number][] };

/** Splits a URL's tokens into the idle ones and the rest. `key` is the hash that it shares with its aliases. */
export function reduce(url: UrlFeatures, { parameters }: HostModel): Reduction {
  const idle: Reduction['idle'] = [];
  const kept = url.tokens.filter((token) => {
    const scope = parameters.evidence.size === 0 ? undefined : parameters.idleScope(url, token);
    if (scope !== undefined) idle.push([token, scope]);
    return scope === undefined;
  });
  return { key: hashTokens(url, kept), kept, idle };
}

/** Makes this URL the representative of its aliases, unless they have one. */
export function register(state: State, url: UrlFeatures, host: HostModel): void {
  const { key, kept, idle } = reduce(url, host);
  if (!state.representatives.has(key)) state.representatives.set(key, url.id);
  if (idle.length > 0) state.secondHashes.add(secondHashOf(kept));
}

/**
 * If an alias of this URL has been fetched: the scope of the evidence that makes it one.
 * The address without any idle token is the best one to index, so it is always fetched.
 */
export function scopeOfFetchedAlias(state: State, url: UrlFeatures, host: HostModel): number | undefined {
  const { key, kept, idle } = reduce(url, host);
  if (!idle[0]) return undefined;
  const [token, scope] = idle[0];
  const representative = state.representatives.get(key);
  const isFetched = representative || (idle.length === 1 && state.identities.has(hashWithAnyValue(url, token)));
  if (!isFetched || representative === url.id) return undefined;
  return kept.every((each) => !host.tokens.isNew(each)) || state.secondHashes.has(secondHashOf(kept))
    ? scope
    : undefined;
}

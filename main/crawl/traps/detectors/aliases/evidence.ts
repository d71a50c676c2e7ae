// Learns which tokens are idle, from pages that repeat or differ under another value.
import { roleOf } from '../../features/token-scopes.ts';
import { hashTokens, hasToken, tokensBeyond } from '../../features/tokens.ts';
import { featuresOf, INDEX_SLOT, isParameter, type Token, type UrlFeatures } from '../../features/url.ts';
import type { HostModel } from '../../model/host.ts';
import type { TextPage } from '../../model/page.ts';
import { MIN_IDLE_VALUES, type ParameterEvidence } from '../../model/parameters.ts';
import { hashWithAnyValue, hashWithout, register, type State } from './representatives.ts';

/** Two addresses that differ in more tokens than this say nothing about any one of them. */
const MAX_DIFFERING_TOKENS = 4;
/** When a token turns out idle, this many of the latest pages that may have it are registered again without it. */
const MAX_BACKFILLED_PAGES = 2000;
const COUNTS = { repeats: 0, redundantRun: 0, differences: 0, slight: 0, passes: 0, sampled: 0 };

type Change = (evidence: ParameterEvidence) => void;

function blankEvidence(url: UrlFeatures, token: Token, { sessions }: HostModel): ParameterEvidence {
  const isSession = sessions.isSession(url, token);
  const name = token.slot === INDEX_SLOT ? token.value : token.inPath ? `/{id}/` : token.slot.replace(/=$/, '');
  const role = isSession ? 'token' : roleOf(token);
  return {
    ...COUNTS,
    name,
    role,
    isSession,
    contents: [],
    values: [],
    backfilled: false,
    holding: false,
    detection: 0,
  };
}

/** Changes the evidence of a scope, and releases its holds if they no longer stand. */
export function update(host: HostModel, scope: number, initial: ParameterEvidence, change: Change): ParameterEvidence {
  const evidence = host.parameters.evidence.edit(scope, initial);
  change(evidence);
  if (evidence.holding && !host.parameters.provesIdle(evidence)) {
    evidence.holding = false;
    host.outbox.release(host.parameters.group(scope));
    host.detections.amend(evidence.detection, { standing: 'released' });
  }
  return evidence;
}

/** Changes the evidence of both scopes of a token, and returns that of the coarse one. */
function record(state: State, url: UrlFeatures, token: Token, host: HostModel, change: Change): ParameterEvidence {
  const { parameters } = host;
  const updateIn = (scope: number): ParameterEvidence =>
    update(host, scope, parameters.evidence.get(scope) ?? blankEvidence(url, token, host), change);
  const fine = updateIn(parameters.fineScope(url, token));
  const coarse = updateIn(parameters.coarseScope(url, token));
  const coversAllValues = coarse.values.length === MIN_IDLE_VALUES;
  if ((!fine.backfilled || (coversAllValues && !coarse.backfilled)) && parameters.idleScope(url, token) !== undefined) {
    fine.backfilled = true;
    coarse.backfilled ||= coversAllValues;
    const earlier = host.pages.urls.entries().filter(([, key]) => !isParameter(token) || key.includes(token.slot));
    for (const [, key] of earlier.slice(-MAX_BACKFILLED_PAGES)) register(state, featuresOf(key), host);
  }
  return coarse;
}

/** The page that this one shows again: wholly, or with the same heading and own paragraph in other surroundings. */
function originalOf({ url, view, newLinks, content }: TextPage, { pages }: HostModel): UrlFeatures | undefined {
  const { source, fingerprints } = content;
  // Revisions and their comparisons resemble the page without being aliases of it.
  const isRevision = view?.indirect && view.added.every(({ kind }) => kind === 'number') && source === view.base;
  if (isRevision || view?.pair) return undefined;
  // Listings without text may be the same byte for byte, and yet each lead to the files below itself.
  const isBelow = (link: UrlFeatures): boolean =>
    link.tokens.length > url.tokens.length && tokensBeyond(url, link).length === 0;
  if (!source && newLinks.length > 0 && fingerprints.numbers === 0 && newLinks.every(isBelow)) return undefined;
  const resembles = content.fresh.body === 0 && !content.fresh.figures;
  const key = pages.urls.get(content.copyOf || (resembles ? source : 0));
  return key === undefined || key === url.key ? undefined : featuresOf(key);
}

function learnSessions(page: TextPage, { pages, sessions, parameters, settings }: HostModel): void {
  sessions.learnFromList(page.newLinks);
  const key = pages.urls.get(page.content.copyOf || page.content.source);
  const [token, ...more] = key === undefined ? [] : tokensBeyond(page.url, featuresOf(key));
  if (!token || more.length > 0) return;
  // Values that have brought several wholly different pages, as the numbers of posts do, are no session's.
  const { differences = 0, slight = 0 } = parameters.evidence.get(parameters.coarseScope(page.url, token)) ?? {};
  if (differences - slight < settings.aliasContents) sessions.learnFromRepeat(page, token);
}

/** Counts against each token under another value of which, or without which, another page was found. */
function recordDifferences(state: State, { url, content }: TextPage, host: HostModel): void {
  const { identities } = state;
  const { identity, fresh, source } = content;
  for (const token of url.tokens) {
    if (!host.parameters.mayBeIdle(url, token)) continue;
    const key = hashWithAnyValue(url, token);
    const earlier = identities.get(key) || identities.get(hashWithout(url, token));
    identities.set(key, identity);
    if (!earlier || (earlier === identity && fresh.body < host.settings.payingWords)) continue;
    record(state, url, token, host, (evidence) => {
      evidence.differences++;
      if (source) evidence.slight++;
    });
  }
  identities.set(hashTokens(url, url.tokens), identity);
}

/** Counts for each token that the two addresses differ in. Returns whether all have been idle for other pages too. */
function recordRepeat(state: State, { url, content }: TextPage, original: UrlFeatures, host: HostModel): boolean {
  const { parameters, settings } = host;
  const { identity } = content;
  const added = tokensBeyond(url, original);
  const dropped = tokensBeyond(original, url).filter(({ slot }) => !added.some((token) => token.slot === slot));
  if (added.length + dropped.length > MAX_DIFFERING_TOKENS || dropped.some(({ inPath }) => inPath)) return false;
  if (!added.every((token) => parameters.mayBeIdle(url, token))) return false;
  if (added[0] && added.length + dropped.length === 1) {
    state.coarseScopes.set(url.id, parameters.coarseScope(url, added[0]));
    state.fineScopes.set(url.id, parameters.fineScope(url, added[0]));
  }
  const records = [...added, ...dropped].map((token) =>
    record(state, added.includes(token) ? url : original, token, host, (evidence) => {
      const values = [token, ...original.tokens.filter(({ slot }) => slot === token.slot)].map(({ hash }) => hash);
      evidence.values = [...new Set([...evidence.values, ...values])].slice(0, MIN_IDLE_VALUES);
      evidence.repeats++;
      evidence.redundantRun++;
      const { contents } = evidence;
      if (contents.length < settings.aliasContents && !contents.includes(identity)) contents.push(identity);
    }),
  );
  return records.every(({ contents, differences }) => contents.length > 1 && differences === 0);
}

/** Returns the URL of the page that this one is an alias of, where that is sure. */
export function learnFromPage(state: State, page: TextPage, host: HostModel): string | undefined {
  const { url, content } = page;
  const original = originalOf(page, host);
  learnSessions(page, host);
  recordDifferences(state, page, host);
  const isSure = original && recordRepeat(state, page, original, host);
  register(state, url, host);
  if (!isSure || content.fresh.all > 0) return undefined;
  // Without a number or id in common, it may be another page of the same list.
  return url.tokens.some(({ kind, hash }) => kind !== 'word' && hasToken(original, hash)) ? original.key : undefined;
}

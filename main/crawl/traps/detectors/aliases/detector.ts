import { hashText } from '../../features/hash.ts';
import { featuresOf, pathOf } from '../../features/url.ts';
import type { TrapDetector } from '../../model/detector.ts';
import type { HostModel } from '../../model/host.ts';
import { hasText, type FetchedPage } from '../../model/page.ts';
import { learnFromPage, update } from './evidence.ts';
import { reduce, register, scopeOfFetchedAlias, State } from './representatives.ts';

/** Likely aliases wait behind other pages, which shows whether anything can be reached only through them. */
const LIKELY_ALIAS_PENALTY = 32;

/** A URL that gave no page represents its aliases only if it is a file, is gone, or has moved elsewhere. */
function unregisterIfFailed(state: State, page: FetchedPage, host: HostModel): void {
  const { status, redirect } = page.observation;
  const { key } = reduce(page.url, host);
  const isFinal = status !== null && (status < 300 || status === 404 || status === 410);
  if (redirect === null ? !isFinal : reduce(featuresOf(redirect), host).key === key) state.representatives.delete(key);
}

/** Holds a URL that differs from a fetched one only in a session token, an idle parameter or `index.html`. */
export const aliases: TrapDetector<State> = {
  name: 'aliases',
  setting: 'aliases',
  initial: (tables) => new State(tables),
  assess(state, page, host) {
    if (!hasText(page)) return void unregisterIfFailed(state, page, host);
    const of = learnFromPage(state, page, host);
    return of !== undefined && host.settings.nearCopies ? { exclude: { reason: 'near-copy', of } } : undefined;
  },
  judge(state, { url, parent }, host) {
    const { parameters, detections } = host;
    const scope = parameters.evidence.size === 0 ? undefined : scopeOfFetchedAlias(state, url, host);
    const known = scope === undefined ? undefined : parameters.evidence.get(scope);
    if (scope === undefined || !known) return undefined;
    const quota = Object.assign(parameters.evidence.edit(scope, known), { holding: true });
    const kind = known.role === 'token' ? 'session-token' : 'idle-parameter';
    known.detection ||= hashText(kind === 'session-token' ? kind : `${kind} ${pathOf(url)[0]?.value ?? ''}`);
    const detection = detections.open(known.detection, kind, parent?.url.key);
    const evidence = { name: known.name, repeats: known.repeats };
    if (known.repeats > detection.fetched) Object.assign(detection, { fetched: known.repeats, evidence });
    detections.reportHeld(detection, url.key);
    return { reason: 'alias', evidence, detection: detection.id, group: parameters.group(scope), quota };
  },
  penalty(_, { url }, { parameters, tokens }) {
    if (parameters.evidence.size === 0) return 0;
    const kept = url.tokens.filter((token) => !parameters.seemsIdle(url, token));
    return kept.length < url.tokens.length && !kept.some((token) => tokens.isNew(token)) ? LIKELY_ALIAS_PENALTY : 0;
  },
  beforeFetch: (state, { url }, host) => register(state, url, host),
  credit(state, pageId, host) {
    for (const scope of [state.fineScopes.get(pageId), state.coarseScopes.get(pageId)]) {
      const known = host.parameters.evidence.get(scope);
      if (known && known.role !== 'token') update(host, scope, known, () => (known.redundantRun = 0));
    }
  },
  heldGroups: (_, { parameters }) =>
    parameters.evidence.entries().flatMap(([id, { holding }]) => (holding ? parameters.group(id) : [])),
};

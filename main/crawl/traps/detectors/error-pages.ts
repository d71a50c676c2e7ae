import { mix } from '../features/hash.ts';
import { madeUpUrl, scramble } from '../features/made-up-urls.ts';
import { tokensBeyond } from '../features/tokens.ts';
import { featuresOf, type UrlFeatures } from '../features/url.ts';
import type { TrapDetector } from '../model/detector.ts';
import type { HostModel } from '../model/host.ts';
import type { FetchedPage, Verdict } from '../model/page.ts';
import { SavedState } from '../state/tables.ts';

/** Addresses with one text. If it says "not found", three are proof; otherwise five make it worth a probe. */
const MIN_ADDRESSES = { sayingMissing: 3, toProbe: 5 };
const MAX_KEPT = { texts: 200, addressesEach: 32 };
/** A page with fewer words, such as a photo's, has too little text to be a message. */
const MIN_MESSAGE_WORDS = 3;
/** A pattern with this many novel pages has its own error page, so the probe is made in the same pattern. */
const MIN_NOVEL_NEIGHBOURS = 3;
/** Added to a number to make an address that no real page has. */
const MADE_UP_DISTANCE = 900_000;

/** A short text that came from several addresses. `keys` are those to take out of the index if it is an error. */
interface SharedText {
  verdict: 'open' | 'error' | 'real';
  keys: string[];
}

class State extends SavedState {
  readonly texts = this.tables.records<SharedText>('texts', MAX_KEPT.texts);
  readonly firstWithText = this.tables.map('firstWithText');
}

/** One address is the other with something added, or both carry the same number or last name. */
function nameSamePage(first: UrlFeatures, other: UrlFeatures): boolean {
  const differing = tokensBeyond(first, other);
  if (differing.length === 0) return true;
  if (differing.some(({ kind }) => kind === 'number')) return false;
  if (first.tokens.some((token) => token.kind === 'number' && !differing.includes(token))) return true;
  const lastName = (url: UrlFeatures): number | undefined => url.tokens.findLast(({ inPath }) => inPath)?.valueHash;
  return differing.some(({ inPath, kind }) => inPath && kind === 'id') && lastName(first) === lastName(other);
}

function markAsError({ pages, outbox }: HostModel, text: SharedText): void {
  text.verdict = 'error';
  for (const key of text.keys) pages.novel.delete(featuresOf(key).id);
  outbox.findings.errorPages.push(...text.keys.splice(0));
}

/** An address that cannot exist, and that would get the same error page as these two if theirs is one. */
function missingUrlLike({ patterns }: HostModel, first: UrlFeatures, url: UrlFeatures): string | undefined {
  // One file under several folders is no error page.
  if (first.tokens.at(-1)?.valueHash === url.tokens.at(-1)?.valueHash && url.tokens.at(-1)?.inPath) return undefined;
  const varied = tokensBeyond(url, first);
  const pathVaries = varied.some(({ inPath }) => inPath);
  if ((patterns.get(url.patternId)?.novel ?? 0) < MIN_NOVEL_NEIGHBOURS)
    return pathVaries ? `${url.origin}/${scramble('no-such-page', url.id)}` : undefined;
  // Where only the query differs, it may be idle, and what names the page must be made up too.
  const naming = url.tokens.filter(({ kind, value }) => kind !== 'word' || !url.pattern.includes(value));
  return madeUpUrl(url, pathVaries ? varied : [...varied, ...naming], MADE_UP_DISTANCE);
}

function isErrorText(state: State, { url, newLinks, content }: FetchedPage, host: HostModel, digest: number): boolean {
  const known = state.texts.get(digest);
  if (known && known.verdict !== 'open') return known.verdict === 'error';
  const firstKey = host.pages.urls.get(state.firstWithText.get(digest));
  if (firstKey === undefined) state.firstWithText.set(digest, url.id);
  if (firstKey === undefined || firstKey === url.key) return false;
  const first = featuresOf(firstKey);
  const saysMissing = content?.fingerprints.saysMissing;
  if (nameSamePage(first, url) || (!saysMissing && newLinks.length > 0)) return false;
  const text = state.texts.edit(digest, { verdict: 'open', keys: [firstKey] });
  if (text.keys.length < MAX_KEPT.addressesEach && !text.keys.includes(url.key)) text.keys.push(url.key);
  if (saysMissing && text.keys.length >= MIN_ADDRESSES.sayingMissing) markAsError(host, text);
  const missing = text.keys.length >= MIN_ADDRESSES.toProbe && missingUrlLike(host, first, url);
  if (missing)
    host.probe(`error page ${digest}`, missing, 'made-up-address', (result) => {
      state.texts.edit(digest, text).verdict = 'real';
      if (result !== 'not-allowed' && result.page?.fingerprints.shortText === digest) markAsError(host, text);
    });
  return text.verdict === 'error';
}

function assess(state: State, page: FetchedPage, host: HostModel): Partial<Verdict> | undefined {
  if (!page.content?.fingerprints.shortText || page.observation.depth === 0) return undefined;
  const { shortText, saysMissing, outline, bodyWords } = page.content.fingerprints;
  if (!saysMissing && bodyWords.reduce((sum, words) => sum + words, 0) < MIN_MESSAGE_WORDS) return undefined;
  // The outline also leaves out a request's number, and an address echoed in pieces.
  const digests = saysMissing ? [shortText, outline.reduce(mix, 0)] : [shortText];
  const isError = digests.map((digest) => isErrorText(state, page, host, digest)).includes(true);
  return isError ? { exclude: { reason: 'soft-404' } } : undefined;
}

/** Keeps error pages with status 200 out of the index, including those that were indexed before it could tell. */
export const errorPages: TrapDetector<State> = {
  name: 'errorPages',
  setting: 'errorPages',
  initial: (tables) => new State(tables),
  assess,
  assessRevisit: assess,
};

import { mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Content, Scene, Visit } from '../scene.ts';
import { madeUpAddress, scramble } from '../url/made-up.ts';
import { placeOf, tokensBeyond, type Place } from '../url/place.ts';

/** Addresses with one text that make it an error page where its wording agrees, and that make it worth a probe. */
const WITH_WORDING = 3;
const WITHOUT_WORDING = 5;
const MOST_ADDRESSES = 32;
const LEAST_WORDS = 3;
/** A pattern with so many real pages is one whose unknown addresses may be probed. */
const REAL_NEIGHBOURS = 3;

/** A short text that came from several addresses. */
export interface Notice {
  verdict: 'open' | 'error' | 'real';
  keys: string[];
}

/** One address is the other with something added, or both carry the same number or last name. */
function namesSamePage(first: Place, other: Place): boolean {
  const differing = tokensBeyond(first, other);
  if (differing.length === 0) return true;
  const last = (place: Place): number | undefined => place.tokens.findLast(({ inPath }) => inPath)?.valueHash;
  const shared = first.tokens.filter((token) => !differing.includes(token));
  if (differing.some(({ kind }) => kind === 'number')) return false;
  return (
    shared.some(({ kind }) => kind === 'number') ||
    (differing.some(({ inPath, kind }) => inPath && kind === 'id') && last(first) === last(other))
  );
}

function convict({ memory, outbox }: Scene, notice: Notice): void {
  notice.verdict = 'error';
  for (const key of notice.keys.splice(0)) {
    memory.note(Fact.paid, placeOf(key).id, 0);
    outbox.errorPage(key);
  }
}

/** An error page is what an address that cannot exist gets too. */
function probe(scene: Scene, digest: number, notice: Notice, first: Place, place: Place): void {
  const { memory, outbox } = scene;
  const varied = tokensBeyond(place, first);
  // One file under several folders is no error page.
  if (first.tokens.at(-1)?.valueHash === place.tokens.at(-1)?.valueHash && place.tokens.at(-1)?.inPath) return;
  const amongReal = (memory.patterns.get(place.patternId)?.paid ?? 0) >= REAL_NEIGHBOURS;
  const pathVaries = varied.some(({ inPath }) => inPath);
  if (!amongReal && !pathVaries) return;
  // Where only the query differs, it may be idle, and what names the page must be made up too.
  const naming = place.tokens.filter(({ kind, value }) => kind !== 'word' || !place.pattern.includes(value));
  const changing = pathVaries ? varied : [...varied, ...naming];
  const url = amongReal
    ? madeUpAddress(place, changing, 900_000)
    : `${place.origin}/${scramble('no-such-page', place.id)}`;
  outbox.probe(memory, { url, purpose: 'made-up-address', tag: `${memory.name} notice ${digest}` }, (result) => {
    memory.notices.edit(digest, () => notice).verdict = 'real';
    if (result !== 'not-allowed' && result.page?.fingerprints.notice === digest) convict(scene, notice);
  });
}

function isKnownError(scene: Scene, { place, offspring }: Visit, { fingerprints }: Content, digest: number): boolean {
  const { memory } = scene;
  const known = memory.notices.get(digest);
  if (known && known.verdict !== 'open') return known.verdict === 'error';
  const firstKey = memory.addresses.get(memory.recall(Fact.notice, digest));
  if (firstKey === undefined) memory.note(Fact.notice, digest, place.id);
  if (firstKey === undefined || firstKey === place.key) return false;
  const first = placeOf(firstKey);
  if (namesSamePage(first, place) || (!fingerprints.saysMissing && offspring.length > 0)) return false;
  const notice = memory.notices.edit(digest, () => ({ verdict: 'open', keys: [firstKey] }));
  if (notice.keys.length < MOST_ADDRESSES && !notice.keys.includes(place.key)) notice.keys.push(place.key);
  if (fingerprints.saysMissing && notice.keys.length >= WITH_WORDING) convict(scene, notice);
  else if (notice.keys.length >= WITHOUT_WORDING) probe(scene, digest, notice, first, place);
  return notice.verdict === 'error';
}

/** Whether a page is an error page served with status 200. Those met before it was known are reported then. */
export function observeErrorPage(scene: Scene, visit: Visit, content: Content): boolean {
  const { notice, saysMissing, outline, bodyWords } = content.fingerprints;
  if (notice === 0 || visit.observation.depth === 0) return false;
  if (!saysMissing)
    return (
      bodyWords.reduce((sum, words) => sum + words, 0) >= LEAST_WORDS && isKnownError(scene, visit, content, notice)
    );
  // The outline also leaves out a request's number, and an address echoed in pieces.
  return [notice, outline.reduce(mix, 0)].map((digest) => isKnownError(scene, visit, content, digest)).includes(true);
}

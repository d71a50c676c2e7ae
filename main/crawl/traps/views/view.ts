import { hashText, mix } from '../hash.ts';
import { Fact, type HostMemory } from '../memory/host-memory.ts';
import type { Trail } from '../trail.ts';
import { hashValue, INDEX_SLOT, isParameter, isStep, tokensBeyond, type Place, type Token } from '../url/place.ts';

const MOST_ADDED = 5;

/** A URL that names the page which links to it, plus something: its history, a printable form, its second page. */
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

/** A path segment is the same wherever it stands. */
export const tokenId = (token: Token): number => (token.inPath ? token.valueHash : token.hash);

export const timesSeen = (memory: HostMemory, token: Token): number => memory.recall(Fact.token, tokenId(token));

/** The rarest value of an address is the one that names the page. */
export function subjectOf(memory: HostMemory, { tokens }: Place): number {
  const named = tokens.filter(({ slot }) => slot !== INDEX_SLOT);
  const rarest = named.reduceRight<Token | undefined>(
    (best, token) => (best && timesSeen(memory, best) <= timesSeen(memory, token) ? best : token),
    undefined,
  );
  return rarest?.valueHash ?? 0;
}

/** Also as the end of a path that a parameter carries: `?next=/posts/12`. */
function names(token: Token, subject: number): boolean {
  if (token.valueHash === subject) return true;
  return (
    !token.inPath &&
    /\/|%2F/.test(token.value) &&
    hashValue(token.value.split(/\/|%2F|%3D/).findLast(Boolean) ?? '') === subject
  );
}

/** Stands for an address without its parameters. */
export const scriptOf = ({ tokens }: Place): number =>
  tokens.reduce((hash, token) => (isParameter(token) ? hash : mix(hash, token.hash)), 0);

export const viewSlotId = (place: Place, { slot }: Token): number => mix(scriptOf(place), hashText(slot));

/** It carries a word under a name that has made views on this script, as `do=edit` does. */
export function hasViewWord(memory: HostMemory, place: Place): boolean {
  if (place.parameters.length < 2 || memory.views.size === 0) return false;
  return place.tokens.some(
    (token) => isParameter(token) && token.kind === 'word' && memory.recall(Fact.viewSlot, viewSlotId(place, token)),
  );
}

/** Lets its views be known by their addresses alone. */
export function notePlainPage(memory: HostMemory, place: Place): void {
  const [only, other] = place.tokens.filter(isParameter);
  if (only && !other) memory.note(Fact.plainPage, mix(scriptOf(place), only.hash), place.id);
}

/** A list of recent changes links to the views of other pages. */
function viewByAddress(memory: HostMemory, place: Place, { from }: Trail): View | null {
  const script = scriptOf(place);
  const parameters = place.tokens.filter(isParameter);
  const named = parameters.find((token) => memory.recall(Fact.plainPage, mix(script, token.hash)));
  const added = parameters.filter((token) => token !== named);
  if (!named || added.length > MOST_ADDED) return null;
  const base = memory.recall(Fact.plainPage, mix(script, named.hash));
  const basePattern = mix(script, hashText(named.slot));
  const indirect = base !== from.id;
  const pair = indirect && added.filter(({ kind }) => kind === 'number').length > 1;
  return {
    base,
    basePattern,
    added,
    pair,
    indirect,
    scope: mix(
      basePattern,
      hashText(
        added
          .map(({ slot }) => slot)
          .sort()
          .join(),
      ),
    ),
  };
}

export function findView(memory: HostMemory, place: Place, trail: Trail | null): View | null {
  if (!trail || place.dated || (!trail.indirect && isStep(trail.from, place))) return null;
  const view = viewByTrail(place, trail);
  const byAddress =
    place.parameters.length > 1 && (view || hasViewWord(memory, place) || hasViewWord(memory, trail.from))
      ? viewByAddress(memory, place, trail)
      : null;
  // A post's own views are nearer than those of the board that it stands on.
  const isNearer =
    view?.base === trail.from.id && byAddress?.base !== trail.from.id && !hasViewWord(memory, trail.from);
  return isNearer ? view : (byAddress ?? view);
}

function viewByTrail(place: Place, trail: Trail): View | null {
  if (!trail.subject) return null;
  const { from, subject, base, basePattern } = trail;
  if (!place.tokens.some((token) => names(token, subject))) return null;
  const added = tokensBeyond(place, from).filter((token) => token.slot !== INDEX_SLOT && !names(token, subject));
  if (added.length === 0 || added.length > MOST_ADDED) return null;
  const slots = place.tokens.map(({ slot }) => slot).sort();
  const indirect = base !== from.id;
  const counted = trail.indirect
    ? place.tokens.filter((token) => added.includes(token) || (!token.inPath && !names(token, subject)))
    : added;
  const pair = indirect && counted.filter(({ kind }) => kind === 'number').length > 1;
  return { base, basePattern, added, pair, indirect, scope: mix(basePattern, hashText(slots.join())) };
}

/** Page 20 of a list may well link to item 20, among the others. */
export function isCoincidence(place: Place, subject: number, links: Place[]): boolean {
  const own = place.tokens.find((token) => token.valueHash === subject);
  if (own?.kind !== 'number') return false;
  const naming = links.filter((link) => link.tokens.some((token) => names(token, subject)));
  const elsewhere = naming.filter(
    (link) => !link.tokens.some(({ hash }) => hash === own.hash) || link.tokens.length === place.tokens.length,
  );
  return elsewhere.some(({ patternId }) =>
    links.some((link) => link.patternId === patternId && !naming.includes(link)),
  );
}

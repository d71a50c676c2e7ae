import { hashText, mix } from '../hash.ts';
import { Fact, type HostMemory } from '../memory/host-memory.ts';
import type { Visit } from '../scene.ts';
import { placeOf, tokensBeyond, type Place, type Token } from '../url/place.ts';
import { timesSeen } from '../views/view.ts';

const MINTING_PAGES = 3;
const LINKS_EXAMINED = 80;
const LEAST_LISTED = 3;

/** A parameter is known by its name, and a segment by its position and the segment before it. */
export function slotId({ tokens }: Place, token: Token): number {
  const before = token.inPath ? tokens[tokens.indexOf(token) - 1] : undefined;
  return mix(hashText(token.slot), before?.hash ?? 0);
}

const listedId = (place: Place, token: Token): number => mix(slotId(place, token), place.patternId);

/** A list that offers `?id=1`, `?id=2` and `?id=3` names pages with them, however alike those turn out to be. */
export function noteListed(memory: HostMemory, { offspring }: Visit): void {
  const byPattern = new Map<number, Place[]>();
  for (const link of offspring.slice(0, LINKS_EXAMINED))
    if (!byPattern.get(link.patternId)?.push(link)) byPattern.set(link.patternId, [link]);
  for (const [first, ...others] of byPattern.values()) {
    if (!first || others.length < LEAST_LISTED - 1) continue;
    const [token, ...more] = new Set(others.slice(0, LEAST_LISTED - 1).flatMap((other) => tokensBeyond(first, other)));
    if (token && more.length === 0) memory.note(Fact.listed, listedId(first, token));
  }
}

/** Whether the site makes up a value for this slot at every visit, however short or wordlike the values are. */
export function isMinted(memory: HostMemory, place: Place, token: Token): boolean {
  if (!memory.recall(Fact.minted, 0) || memory.recall(Fact.minted, slotId(place, token)) < MINTING_PAGES) return false;
  return !memory.recall(Fact.listed, listedId(place, token));
}

/**
 * Called for a page that shows `original` again. The pages of a language or a version link to one another under their
 * own value, and a pager gives the next value to itself alone; only a session hands a new value to other pages.
 */
export function noteMinting(
  memory: HostMemory,
  { place, observation }: Visit,
  original: Place,
  namesPages: (token: Token) => boolean,
): void {
  const [token, ...more] = tokensBeyond(place, original);
  if (!token || more.length > 0 || token.kind === 'date' || isMinted(memory, place, token)) return;
  if (memory.recall(Fact.listed, listedId(place, token)) || namesPages(token)) return;
  const slot = slotId(place, token);
  let handsOn = false;
  for (const { key } of observation.page?.links.slice(0, LINKS_EXAMINED) ?? []) {
    const link = placeOf(key);
    const theirs = link.tokens.find((other) => other.slot === token.slot && slotId(link, other) === slot);
    if (!theirs || key === place.key) continue;
    if (theirs.valueHash === token.valueHash) return;
    // A small number may have been seen in any other role.
    const isFresh = theirs.kind === 'number' || timesSeen(memory, theirs) === 0;
    handsOn ||= isFresh && !memory.recall(Fact.pattern, link.id) && tokensBeyond(link, place).length > 1;
  }
  if (handsOn && memory.count(Fact.minted, slot) >= MINTING_PAGES) memory.note(Fact.minted, 0);
}

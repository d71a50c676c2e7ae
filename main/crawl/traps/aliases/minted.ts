import { hashText, mix } from '../hash.ts';
import { Fact, type HostMemory } from '../memory/host-memory.ts';
import type { Visit } from '../scene.ts';
import { placeOf, tokensBeyond, type Place, type Token } from '../url/place.ts';
import { timesSeen } from '../views/view.ts';

const MINTING_PAGES = 3;
const LINKS_EXAMINED = 80;

/** A parameter is known by its name, and a segment by its position and the segment before it. */
export function slotId({ tokens }: Place, token: Token): number {
  const before = token.inPath ? tokens[tokens.indexOf(token) - 1] : undefined;
  return mix(hashText(token.slot), before?.hash ?? 0);
}

/** Whether the site makes up a value for this slot at every visit, however short or wordlike the values are. */
export function isMinted(memory: HostMemory, place: Place, token: Token): boolean {
  return memory.recall(Fact.minted, 0) > 0 && memory.recall(Fact.minted, slotId(place, token)) >= MINTING_PAGES;
}

/**
 * Called for a page that shows `original` again. The pages of a language or a version link to one another under their
 * own value, and a pager gives the next value to itself alone; only a session hands a new value to other pages.
 */
export function noteMinting(memory: HostMemory, { place, observation }: Visit, original: Place): void {
  const [token, ...more] = tokensBeyond(place, original);
  if (!token || more.length > 0 || token.kind === 'date' || isMinted(memory, place, token)) return;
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
  if (handsOn && memory.count(Fact.minted, slot) === MINTING_PAGES) memory.note(Fact.minted, 0);
}

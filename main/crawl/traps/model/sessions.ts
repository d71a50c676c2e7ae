import { hashText, mix } from '../features/hash.ts';
import { MAX_EXAMINED_LINKS, type PageWithLinks } from '../features/links.ts';
import { tokensBeyond } from '../features/tokens.ts';
import { featuresOf, type Token, type UrlFeatures } from '../features/url.ts';
import { ModelPart } from './base.ts';
import type { Pages } from './pages.ts';
import type { Tokens } from './tokens.ts';

/** One or two repeated pages may hand a fresh value to their links by chance. */
const MIN_HAND_OVERS = 3;
/** Two links with different values may be "previous" and "next"; three are a list. */
const MIN_LISTED_LINKS = 3;

/** A parameter is known by its name, and a segment by its position and the segment before it. */
export const slotId = ({ tokens }: UrlFeatures, token: Token): number =>
  (token.slotId ??= mix(hashText(token.slot), token.inPath ? (tokens[tokens.indexOf(token) - 1]?.hash ?? 0) : 0));

const listedId = (url: UrlFeatures, token: Token): number => mix(slotId(url, token), url.patternId);

/** The slots that get a new value at every visit, however short or wordlike the values are. */
export class Sessions extends ModelPart<{ pages: Pages; tokens: Tokens }> {
  /** Of a slot: the repeated pages that gave their links a new value in it. */
  private readonly handOvers = this.tables.counter('handOvers');
  /** Has 0 once the host has any such slot, which spares most hosts the hashing. */
  private readonly found = this.tables.set('found');
  /** Slots whose values one page has listed side by side, as in `?id=1`, `?id=2`, `?id=3`. They name pages. */
  private readonly listed = this.tables.set('listed');

  isSession(url: UrlFeatures, token: Token): boolean {
    if (!this.found.has(0) || this.handOvers.get(slotId(url, token)) < MIN_HAND_OVERS) return false;
    return !this.listed.has(listedId(url, token));
  }

  learnFromList(newLinks: UrlFeatures[]): void {
    const byPattern = new Map<number, UrlFeatures[]>();
    for (const link of newLinks.slice(0, MAX_EXAMINED_LINKS))
      if (!byPattern.get(link.patternId)?.push(link)) byPattern.set(link.patternId, [link]);
    for (const links of byPattern.values()) {
      const [first, ...others] = links.slice(0, MIN_LISTED_LINKS);
      if (!first || links.length < MIN_LISTED_LINKS) continue;
      const [token, ...more] = new Set(others.flatMap((other) => tokensBeyond(first, other)));
      if (token && more.length === 0) this.listed.add(listedId(first, token));
    }
  }

  /**
   * For a page that repeats another although this token differs. The pages of a language link to one another under
   * their own value, and a pager gives the next value to itself alone; only a session hands a new value to other pages.
   */
  learnFromRepeat({ url, links }: PageWithLinks, token: Token): void {
    if (token.kind === 'date' || this.isSession(url, token) || this.listed.has(listedId(url, token))) return;
    const slot = slotId(url, token);
    let handsOver = false;
    for (const { key } of links.slice(0, MAX_EXAMINED_LINKS)) {
      const link = featuresOf(key);
      const theirs = link.tokens.find((other) => other.slot === token.slot && slotId(link, other) === slot);
      if (!theirs || key === url.key) continue;
      if (theirs.valueHash === token.valueHash) return;
      // A small number may have been seen in any other role.
      const isFresh = theirs.kind === 'number' || this.host.tokens.isNew(theirs);
      handsOver ||= isFresh && !this.host.pages.isFetched(link) && tokensBeyond(link, url).length > 1;
    }
    if (handsOver && this.handOvers.increment(slot) >= MIN_HAND_OVERS) this.found.add(0);
  }
}

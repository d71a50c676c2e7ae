import { hashText, mix } from '../features/hash.ts';
import { sectionOf } from '../features/spaces.ts';
import { scriptOf, tokenId } from '../features/tokens.ts';
import { isParameter, pathOf, type Token, type UrlFeatures } from '../features/url.ts';
import { ModelPart } from './base.ts';

const LIST_SEPARATOR = /[,|+~]|%2C|%7C/;
/** A router such as `mod` always comes first in the query. Where more names take that position, they are filters. */
const MAX_ROUTER_NAMES = 2;
/** With fewer parts an address is an ordinary page in a known folder, not a combination of choices. */
const MIN_COMBINED = { parameters: 2, segments: 3 };

/** The path segments and parameters of the URLs fetched so far. */
export class Tokens extends ModelPart {
  private readonly seen = this.tables.counter('seen');
  /** Words that a parameter has had, under any name, since filters may be numbered: `f1=red&f2=small`. */
  private readonly words = this.tables.set('words');
  /** The names that have come first in a script's queries, and how many each script has had. */
  private readonly leaders = this.tables.set('leaders');
  private readonly leaderCounts = this.tables.counter('leaderCounts');
  /** Every section counts from 1, so a number is seen only within its own. */
  private readonly sectionNumbers = this.tables.set('sectionNumbers');

  timesSeen(token: Token): number {
    return this.seen.get(tokenId(token));
  }

  isNew(token: Token): boolean {
    return this.timesSeen(token) === 0;
  }

  /** Whether the address is made of several parts, and every one has been seen in other URLs. */
  isRecombined(url: UrlFeatures): boolean {
    let parameters = 0;
    for (const token of url.tokens) {
      const choices = this.knownChoicesIn(token);
      if (choices === 0 && this.isNew(token) && !(isWordValue(token) && this.words.has(token.valueHash))) return false;
      if (isParameter(token)) parameters += choices || 1;
    }
    const isShort = parameters < MIN_COMBINED.parameters;
    if (isShort && pathOf(url).filter(({ shape }) => shape !== '{n}').length < MIN_COMBINED.segments) return false;
    const section = this.numberingOf(url);
    return url.tokens.every((token) => token.shape !== '{n}' || this.sectionNumbers.has(mix(section, tokenId(token))));
  }

  /** A hash of one word of an address within its folder or script, or of a numbered filter within its section. */
  choiceId(url: UrlFeatures, token: Token): number {
    if (token.kind === 'number') return mix(mix(scriptOf(url), this.routerOf(url)), hashText(token.slot));
    return mix(token.inPath ? sectionOf(url) : scriptOf(url), tokenId(token));
  }

  remember(url: UrlFeatures): void {
    const leader = url.tokens.find(isParameter);
    if (leader) {
      const name = mix(scriptOf(url), hashText(leader.slot));
      if (!this.leaders.has(name)) this.leaderCounts.increment(scriptOf(url));
      this.leaders.add(name);
    }
    const section = this.numberingOf(url);
    for (const token of url.tokens) {
      this.seen.increment(tokenId(token));
      if (token.shape === '{n}') this.sectionNumbers.add(mix(section, tokenId(token)));
      if (isWordValue(token)) this.words.add(token.valueHash);
    }
  }

  /** Of a value such as `red,blue`: how many choices it lists, if each has been seen alone. */
  private knownChoicesIn({ inPath, slot, value }: Token): number {
    const choices = inPath ? [] : value.split(LIST_SEPARATOR);
    const known = choices.length > 1 && choices.every((choice) => this.seen.get(hashText(`${slot}=${choice}`)));
    return known ? choices.length : 0;
  }

  /** The hash of the parameter that names a section behind one script, as `mod=news` does in `?mod=news&k=7`; or 0. */
  private routerOf(url: UrlFeatures): number {
    const leader = url.tokens.find(isParameter);
    return leader?.kind === 'word' && this.leaderCounts.get(scriptOf(url)) <= MAX_ROUTER_NAMES ? leader.hash : 0;
  }

  private numberingOf(url: UrlFeatures): number {
    return mix(pathOf(url)[0]?.hash ?? 0, this.routerOf(url));
  }
}

const isWordValue = ({ inPath, kind }: Token): boolean => !inPath && kind === 'word';

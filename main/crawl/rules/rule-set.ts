import type { Address } from '../../url/address.ts';
import { longestLiteral, type Matcher } from './matcher.ts';
import { compileAndCache } from './rule.ts';
import { withSpellings, type SpelledUrl } from './spelling.ts';

const GRAM_CHARS = 4;
/** So few rules are quicker to try one by one than to look up. */
const MAX_UNINDEXED_RULES = 8;

/** Calls back with a number for each run of four characters. */
function eachGram(text: string, visit: (gram: number) => void): void {
  let gram = 0;
  for (let index = 0; index < text.length; index++) {
    gram = ((gram << 7) ^ (text.charCodeAt(index) & 0x7f)) & 0xfffffff;
    if (index >= GRAM_CHARS - 1) visit(gram);
  }
}

function gramsOf({ literals }: Matcher): Set<number> {
  const grams = new Set<number>();
  for (const literal of literals) eachGram(literal, (gram) => grams.add(gram));
  return grams;
}

/**
 * Tests a URL against many rules at once. Each rule is indexed by the rarest 4-gram that its URLs must contain,
 * so a URL is tried against only a few rules however many there are, even if they all name one host.
 */
export class RuleSet {
  readonly size: number;
  private readonly matchers: Matcher[];
  /** One for each matcher. Looking for it is much quicker than a test that fails. */
  private readonly literals: string[];
  /** Positions in `matchers`, ascending. */
  private readonly byGram = new Map<number, number[]>();
  private readonly unindexed: number[] = [];

  /** Throws for a text that is no rule. */
  constructor(texts: readonly string[]) {
    this.matchers = texts.map((text) => compileAndCache(text));
    this.literals = this.matchers.map(longestLiteral);
    this.size = texts.length;
    const gramSets = this.matchers.map((matcher) => (this.size > MAX_UNINDEXED_RULES ? gramsOf(matcher) : []));
    const uses = new Map<number, number>();
    for (const grams of gramSets) for (const gram of grams) uses.set(gram, (uses.get(gram) ?? 0) + 1);

    for (const [position, grams] of gramSets.entries()) {
      let rarest: number | undefined;
      for (const gram of grams) {
        if (rarest === undefined || (uses.get(gram) ?? 0) <= (uses.get(rarest) ?? 0)) rarest = gram;
      }
      if (rarest === undefined) this.unindexed.push(position);
      else if (this.byGram.has(rarest)) this.byGram.get(rarest)?.push(position);
      else this.byGram.set(rarest, [position]);
    }
  }

  /** The earliest rule that matches, as it is saved. */
  firstMatch(address: Address): string | undefined {
    if (this.size === 0) return undefined;
    const spelled = withSpellings(address);
    let first = this.firstOf(this.unindexed, spelled, this.size);
    if (this.byGram.size > 0) {
      const tried = new Set<number[]>();
      const visit = (gram: number): void => {
        const positions = this.byGram.get(gram);
        if (!positions || tried.has(positions)) return;
        tried.add(positions);
        first = this.firstOf(positions, spelled, first);
      };
      for (const { url } of spelled.spellings) eachGram(url, visit);
    }
    return this.matchers[first]?.text;
  }

  private firstOf(positions: number[], spelled: SpelledUrl, before: number): number {
    for (const position of positions) {
      if (position >= before) break;
      const literal = this.literals[position] ?? '';
      if (spelled.spellings.some(({ url }) => url.includes(literal)) && this.matchers[position]?.test(spelled))
        return position;
    }
    return before;
  }
}

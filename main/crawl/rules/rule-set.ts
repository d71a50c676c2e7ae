import type { Address } from '../../url/address.ts';
import type { Matcher } from './matcher.ts';
import { compileToKeep } from './rule.ts';
import { subjectOf, type Subject } from './spelling.ts';

const GRAM_LENGTH = 4;
/** So few rules are tried quicker than they are looked up. */
const FEW_RULES = 8;

/** Calls back with a number for each run of four characters. */
function eachGram(text: string, visit: (gram: number) => void): void {
  let gram = 0;
  for (let index = 0; index < text.length; index++) {
    gram = ((gram << 7) ^ (text.charCodeAt(index) & 0x7f)) & 0xfffffff;
    if (index >= GRAM_LENGTH - 1) visit(gram);
  }
}

function gramsOf({ literals }: Matcher): Set<number> {
  const grams = new Set<number>();
  for (const literal of literals) eachGram(literal, (gram) => grams.add(gram));
  return grams;
}

/**
 * Many rules, tested at once. Each is filed under the rarest four characters that its URLs must contain, be they
 * of its host or its path, so a URL meets only a few rules however many there are, even on one host.
 */
export class RuleSet {
  readonly size: number;
  private readonly matchers: Matcher[];
  /** Positions in `matchers`, ascending. */
  private readonly byGram = new Map<number, number[]>();
  private readonly unfiled: number[] = [];

  /** Throws for a text that is no rule. */
  constructor(texts: readonly string[]) {
    this.matchers = texts.map((text) => compileToKeep(text));
    this.size = texts.length;
    const gramSets = this.matchers.map((matcher) => (this.size > FEW_RULES ? gramsOf(matcher) : []));
    const uses = new Map<number, number>();
    for (const grams of gramSets) for (const gram of grams) uses.set(gram, (uses.get(gram) ?? 0) + 1);

    for (const [position, grams] of gramSets.entries()) {
      let rarest: number | undefined;
      for (const gram of grams) {
        if (rarest === undefined || (uses.get(gram) ?? 0) <= (uses.get(rarest) ?? 0)) rarest = gram;
      }
      this.listFor(rarest).push(position);
    }
  }

  /** The earliest rule that matches, as it is saved. */
  firstMatch(address: Address): string | undefined {
    if (this.size === 0) return undefined;
    const subject = subjectOf(address);
    let first = this.firstOf(this.unfiled, subject, this.size);
    if (this.byGram.size > 0) {
      const tried = new Set<number[]>();
      const visit = (gram: number): void => {
        const positions = this.byGram.get(gram);
        if (!positions || tried.has(positions)) return;
        tried.add(positions);
        first = this.firstOf(positions, subject, first);
      };
      for (const { url } of subject.spellings) eachGram(url, visit);
    }
    return this.matchers[first]?.text;
  }

  private firstOf(positions: number[], subject: Subject, before: number): number {
    for (const position of positions) {
      if (position >= before) break;
      if (this.matchers[position]?.test(subject)) return position;
    }
    return before;
  }

  private listFor(gram: number | undefined): number[] {
    if (gram === undefined) return this.unfiled;
    const positions = this.byGram.get(gram) ?? [];
    this.byGram.set(gram, positions);
    return positions;
  }
}

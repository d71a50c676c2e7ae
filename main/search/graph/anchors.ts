import { normalize } from '../analysis/characters.ts';
import { exactTermsOf } from '../index/exact-match.ts';
import { Field } from '../index/keys.ts';
import { TermCounter } from '../index/term-counter.ts';
import { resetDictionaryIfFull } from '../index/term-dictionary.ts';
import { tokenize } from '../index/tokenize.ts';
import type { IncomingLink } from './storage.ts';

/** For a link in a menu or footer, against 1 for a link in the text. */
const CHROME_WEIGHT = 0.4;

/** The index keys of a page's incoming anchor text. */
export function anchorKeys(links: readonly IncomingLink[]): string {
  const votes = new Map<string, number>();
  for (const { text, chrome } of links) {
    for (const line of text.split('\n')) votes.set(line, (votes.get(line) ?? 0) + (chrome ? CHROME_WEIGHT : 1));
  }
  resetDictionaryIfFull();
  const counter = new TermCounter();
  for (const [line, count] of votes) {
    const text = normalize(line);
    // A menu repeats one wording on every page; many wordings say more than that does.
    const weight = count > 1 ? Math.sqrt(count) : count;
    const tokenized = tokenize(text);
    counter.addText(tokenized, weight, Field.anchor);
    counter.addExactTerms(exactTermsOf(text, tokenized.terms), weight, Field.anchor);
  }
  return counter.toString();
}

import { tidy } from '../analysis/characters.ts';
import { Field } from '../index/keys.ts';
import { trimLexicon } from '../index/lexicon.ts';
import { labelsOf } from '../index/names.ts';
import { scan } from '../index/scan.ts';
import { KeyTally } from '../index/tally.ts';
import type { IncomingLink } from './storage.ts';

/** Further links to one page add no anchor text. */
export const MAX_ANCHOR_LINKS = 200;
const CHROME_WEIGHT = 0.4;

/** The keys of what other pages call a page. */
export function anchorKeys(links: readonly IncomingLink[]): string {
  const votes = new Map<string, number>();
  for (const { text, chrome } of links) {
    for (const line of text.split('\n')) votes.set(line, (votes.get(line) ?? 0) + (chrome ? CHROME_WEIGHT : 1));
  }
  trimLexicon();
  const tally = new KeyTally();
  for (const [line, count] of votes) {
    const text = tidy(line);
    // A menu repeats one wording on every page; many wordings say more than that does.
    const weight = count > 1 ? Math.sqrt(count) : count;
    const { terms, joints } = scan(text);
    tally.addTerms(terms, weight, Field.anchor);
    tally.addTerms(joints, weight, Field.anchor);
    for (const label of labelsOf(text, terms)) tally.addLabel(label, weight, Field.anchor);
  }
  return tally.toString();
}

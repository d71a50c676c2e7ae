// Keyword stuffing by variation: "cheap ferry tickets", "best ferry tickets", "local ferry tickets" and so on.
import type { PageLink } from '../../model/link.ts';
import { normalize } from '../analysis/characters.ts';
import { runsOf, termsIn, type Block } from '../index/blocks.ts';
import type { StemSet } from '../index/stem-set.ts';
import type { TermIds } from '../index/term-dictionary.ts';
import { tokenize } from '../index/tokenize.ts';
import { looksLikeCode, repetitionIn, type Repetition } from './repetition.ts';

/** A real page may well have a few bare headings in a row, or link to one address a few times. */
const MIN_VARIATIONS = 7;
/** "Python" in every heading is a manual's subject. Stuffing repeats a phrase, which makes up half of the words. */
const MIN_REPEATED = { words: 2, syllables: 4, share: 0.5 };

function repeatedPhrase(terms: TermIds, keywords: StemSet): Repetition | undefined {
  const found = repetitionIn(terms, MIN_VARIATIONS, keywords);
  const isPhrase = found.distinct >= (found.unspaced ? MIN_REPEATED.syllables : MIN_REPEATED.words);
  return isPhrase && found.share >= MIN_REPEATED.share ? found : undefined;
}

/** Heading after heading with nothing beneath, each a variation on the title. Linked ones are the cards of a listing. */
export function stuffedHeadings(blocks: readonly Block[], keywords: StemSet): Repetition | undefined {
  const runs = runsOf(blocks, ({ heading, linked, text }) => heading > 0 && !linked && !looksLikeCode(text));
  return runs.flatMap((run) => (run.length >= MIN_VARIATIONS && repeatedPhrase(termsIn(run), keywords)) || [])[0];
}

/** Many links to one address, each a variation on the title. A link's `text` has a line for each of its anchor texts. */
export function stuffedLinks(links: readonly PageLink[], keywords: StemSet): Repetition | undefined {
  for (const { text } of links) {
    if (!text.includes('\n') || text.split('\n').length < MIN_VARIATIONS) continue;
    const found = repeatedPhrase(tokenize(normalize(text)).terms, keywords);
    if (found) return found;
  }
  return undefined;
}

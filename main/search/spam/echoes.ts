import type { PageLink } from '../../model/link.ts';
import { tidy } from '../analysis/characters.ts';
import { runsOf, termsIn, type Block } from '../index/blocks.ts';
import type { TermIds } from '../index/lexicon.ts';
import { scan } from '../index/scan.ts';
import type { StemSet } from '../index/stem-set.ts';
import { looksLikeCode, repetitionIn, type Repetition } from './repetition.ts';

const LEAST_ECHOES = 7;
const ECHO_SHARE = 0.5;

function echoIn(terms: TermIds, targets: StemSet): Repetition | undefined {
  const found = repetitionIn(terms, LEAST_ECHOES, targets);
  return found.distinct >= (found.dense ? 4 : 2) && found.share >= ECHO_SHARE ? found : undefined;
}

/** Heading after heading with nothing beneath, each a variation on the title. Linked ones are the cards of a listing. */
export function echoingHeadings(blocks: readonly Block[], targets: StemSet): Repetition | undefined {
  const runs = runsOf(blocks, ({ heading, linked, text }) => heading > 0 && !linked && !looksLikeCode(text));
  return runs.flatMap((run) => (run.length >= LEAST_ECHOES && echoIn(termsIn(run), targets)) || [])[0];
}

/** Many links to one address, each a variation on the title. An index leads to as many places as it names. */
export function echoingLinks(links: readonly PageLink[], targets: StemSet): Repetition | undefined {
  for (const { text } of links) {
    if (!text.includes('\n') || text.split('\n').length < LEAST_ECHOES) continue;
    const found = echoIn(scan(tidy(text)).terms, targets);
    if (found) return found;
  }
  return undefined;
}

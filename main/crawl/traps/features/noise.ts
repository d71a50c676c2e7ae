import { unpackClauses } from './clauses.ts';
import type { Fingerprints } from './fingerprints.ts';
import { mix } from './hash.ts';

/** Bounds the size of a record. A page with more changing blocks than this is being rewritten anyway. */
const MAX_SPOTS = 24;
/** One quotation may be three times as long as another. A block longer than that is the page's own text. */
const MAX_MISFIT = { factor: 2, words: 10 };
/** The anchor that stands for the end of the page. */
const END = 0;

/** A block that changed between two fetches of a page. It is found again by the steady blocks before and after it. */
interface Spot {
  before: [anchor: number, offset: number] | null;
  after: [anchor: number, offset: number];
  bodyWords: number;
}

/** What changes by itself on a page, such as a random quotation, and the pattern of the page that showed it. */
export interface Noise {
  spots: Spot[];
  words: number;
  patternId: number;
}

function spotAt({ outline, bodyWords }: Fingerprints, index: number, changed: Set<number>): Spot {
  const isAnchor = (at: number): boolean => !changed.has(at) && outline[at] !== END;
  let before = index - 1;
  while (before >= 0 && !isAnchor(before)) before--;
  let after = index + 1;
  while (after < outline.length && !isAnchor(after)) after++;
  return {
    before: before < 0 ? null : [outline[before] ?? 0, index - before],
    after: [outline[after] ?? END, index - after],
    bodyWords: bodyWords[index] ?? 0,
  };
}

/** Compares two fetches of one page. */
export function findNoise(patternId: number, first: Fingerprints, second: Fingerprints): Noise {
  const steady = new Set(first.blocks);
  // A counter's new value may stand elsewhere on the page too, so a cell without words is compared in its place.
  const isAligned = first.blocks.length === second.blocks.length;
  const hasChanged = (index: number): boolean =>
    isAligned && second.outline[index] === END && first.outline[index] === END
      ? second.blocks[index] !== first.blocks[index]
      : !steady.has(second.blocks[index] ?? 0);
  const changed = new Set([...second.blocks.keys()].filter(hasChanged));
  const clauses = unpackClauses(second.clauses).filter(({ block }) => changed.has(block));
  const words = clauses.reduce((sum, clause) => sum + clause.words, 0);
  return { spots: [...changed].slice(0, MAX_SPOTS).map((index) => spotAt(second, index, changed)), words, patternId };
}

/** The block of another page that a spot stands for. Where its two anchors disagree, the one nearer in length. */
export function locateSpot({ before, after, bodyWords: expected }: Spot, page: Fingerprints): number | undefined {
  const { outline, bodyWords } = page;
  const start = before ? outline.lastIndexOf(before[0]) : -1;
  const end = after[0] === END ? outline.length : outline.lastIndexOf(after[0]);
  const misfit = (index: number): number => Math.abs((bodyWords[index] ?? 0) - expected);
  const maxMisfit = expected && MAX_MISFIT.factor * expected + MAX_MISFIT.words;
  return [end < 0 ? -1 : end + after[1], before && start >= 0 ? start + before[1] : -1]
    .filter((index) => index >= 0 && index < outline.length && misfit(index) <= maxMisfit)
    .sort((a, b) => misfit(a) - misfit(b))[0];
}

/** A hash of every block but those in the mask. */
export const digestOf = ({ blocks }: Fingerprints, mask: ReadonlySet<number> | undefined): number =>
  blocks.reduce((digest, block, index) => (mask?.has(index) ? digest : mix(digest, block)), 0);

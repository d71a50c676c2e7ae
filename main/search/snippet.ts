import { Kind, kindAt } from './analysis/characters.ts';
import type { StoredText } from './index/stored-text.ts';
import type { Hit, HitFinder } from './query/hits.ts';
import { marksOf, type Mark } from './query/marks.ts';
import { bestPassage } from './rank/passage.ts';

export const SNIPPET_LENGTH = 220;
const LEAD_IN = 60;
const LONGEST_WORD = 25;
/** A line shorter than this is a heading or an item of a list, which tells less than a sentence. */
const SENTENCE_LINE = 60;

export interface Snippet {
  snippet: string;
  snippetMarks: Mark[];
}

/** The nearest place from `at`, going by `step`, that splits no word and no character. */
function cutNear(text: string, at: number, step: 1 | -1): number {
  for (let moved = 0; moved < LONGEST_WORD; moved++) {
    if (/\s/.test(text.charAt(at + step * moved))) return at + step * moved;
  }
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + step : at;
}

function startBefore(text: string, first: number, room: number): number {
  const from = Math.max(0, first - room);
  const lead = text.slice(from, first);
  const opening = [...lead.matchAll(/\n|[.!?。]\s/g)].at(-1);
  if (opening) return from + opening.index + opening[0].length;
  return from === 0 ? 0 : Math.min(first, cutNear(text, from, 1));
}

function excerpt(text: string, hits: Hit[], weightOf: (name: string) => number): Snippet {
  const inSentence = ({ start }: Hit): number => {
    const around = text.slice(Math.max(0, start - SENTENCE_LINE), start + SENTENCE_LINE);
    return around.split('\n').some((line) => line.length >= SENTENCE_LINE + 10) ? 0.01 : 0;
  };
  const passage = bestPassage(hits.slice(0, 2000), SNIPPET_LENGTH - LEAD_IN, weightOf, inSentence);
  let start = passage ? startBefore(text, passage.start, LEAD_IN) : 0;
  while (/\s/.test(text.charAt(start))) start++;
  const limit = start + SNIPPET_LENGTH;
  const end = limit >= text.length ? text.length : cutNear(text, limit, -1);
  const midSentence = start > 0 && !/(?:\n|[.!?。]\s)$/.test(text.slice(Math.max(0, start - 2), start));
  const before = midSentence ? '… ' : '';
  const after = end < text.length && (text[end] !== '\n' || kindAt(text, end - 1) !== Kind.gap) ? ' …' : '';
  const shift = before.length - start;
  const shown = hits.filter((hit) => hit.start >= start && hit.start < end);
  return {
    snippet: before + text.slice(start, end).replaceAll('\n', ' ') + after,
    snippetMarks: marksOf(shown).map(([from, to]) => [from + shift, Math.min(to, end) + shift]),
  };
}

/** The passage that best shows why a page matches; where only its title or links do, its beginning. */
export function snippetOf(
  text: StoredText,
  title: string,
  find: HitFinder,
  weightOf: (name: string) => number,
): Snippet {
  // The title is shown anyway.
  const heading = text.content.slice(0, Math.max(0, text.content.indexOf('\n')));
  const body = heading && title.startsWith(heading) ? text.content.slice(heading.length + 1) : text.content;
  for (const part of [body, text.collapsed, text.content, text.margins]) {
    const hits = find(part);
    if (hits.length > 0) return excerpt(part, hits, weightOf);
  }
  return excerpt(body || text.margins, [], weightOf);
}

import type { SearchResult } from '../../shared/search.ts';
import { CharClass, charClassAt } from './analysis/characters.ts';
import type { StoredText } from './index/stored-text.ts';
import { bestPassage, type Hit, type HitFinder } from './query/hits.ts';
import { marksOf } from './query/marks.ts';

const SNIPPET_CHARS = 220;
/** How far before the first hit a snippet may begin, to start with its sentence. */
const MAX_CONTEXT_CHARS = 60;
/** How far a cut may move to reach a space. Chinese has none. */
const MAX_CUT_SHIFT_CHARS = 25;
/** Later hits are not considered for the passage. */
const MAX_PASSAGE_HITS = 2000;
/** A hit in a long line wins ties, since a sentence tells more than a heading or a list item. */
const SENTENCE = { aroundChars: 60, minLineChars: 70, bonus: 0.01 };

type WeightOf = (name: string) => number;
type Snippet = Pick<SearchResult, 'snippet' | 'snippetMarks'>;

/** The nearest offset from `at`, going by `step`, that splits no word and no character. */
function cutNear(text: string, at: number, step: 1 | -1): number {
  for (let moved = 0; moved < MAX_CUT_SHIFT_CHARS; moved++) {
    if (/\s/.test(text.charAt(at + step * moved))) return at + step * moved;
  }
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + step : at;
}

function startBefore(text: string, firstHit: number): number {
  const from = Math.max(0, firstHit - MAX_CONTEXT_CHARS);
  const boundary = [...text.slice(from, firstHit).matchAll(/\n|[.!?。]\s/g)].at(-1);
  if (boundary) return from + boundary.index + boundary[0].length;
  return from === 0 ? 0 : Math.min(firstHit, cutNear(text, from, 1));
}

function excerpt(text: string, hits: Hit[], weightOf: WeightOf): Snippet {
  const inSentence = ({ start }: Hit): number => {
    const around = text.slice(Math.max(0, start - SENTENCE.aroundChars), start + SENTENCE.aroundChars);
    return around.split('\n').some((line) => line.length >= SENTENCE.minLineChars) ? SENTENCE.bonus : 0;
  };
  const passage = bestPassage(hits.slice(0, MAX_PASSAGE_HITS), SNIPPET_CHARS - MAX_CONTEXT_CHARS, weightOf, inSentence);
  let start = passage ? startBefore(text, passage.start) : 0;
  while (/\s/.test(text.charAt(start))) start++;
  const limit = start + SNIPPET_CHARS;
  const end = limit >= text.length ? text.length : cutNear(text, limit, -1);
  const midSentence = start > 0 && !/(?:\n|[.!?。]\s)$/.test(text.slice(Math.max(0, start - 2), start));
  const before = midSentence ? '… ' : '';
  const after =
    end < text.length && (text[end] !== '\n' || charClassAt(text, end - 1) !== CharClass.separator) ? ' …' : '';
  const offset = before.length - start;
  const shown = hits.filter((hit) => hit.start >= start && hit.start < end);
  return {
    snippet: before + text.slice(start, end).replaceAll('\n', ' ') + after,
    snippetMarks: marksOf(shown).map(([from, to]) => [from + offset, Math.min(to, end) + offset]),
  };
}

/** The passage that best shows why a page matches; where only its title or links do, its beginning. */
export function snippetOf(text: StoredText, title: string, find: HitFinder, weightOf: WeightOf): Snippet {
  // A first line that repeats the title is skipped, since the title is shown anyway.
  const heading = text.content.slice(0, Math.max(0, text.content.indexOf('\n')));
  const body = heading && title.startsWith(heading) ? text.content.slice(heading.length + 1) : text.content;
  for (const part of [body, text.collapsed, text.content, text.boilerplate]) {
    const hits = find(part);
    if (hits.length > 0) return excerpt(part, hits, weightOf);
  }
  return excerpt(body || text.boilerplate, [], weightOf);
}

import { normalize } from '../analysis/characters.ts';
import type { HitFinder } from '../query/hits.ts';
import { marksOf } from '../query/marks.ts';
import { escapeHtml } from './document.ts';

/** Tabs lay out code, and `normalize` would turn them into spaces. */
function normalizeKeepingTabs(raw: string): string {
  return raw.replaceAll('\r\n', '\n').split('\t').map(normalize).join('\t');
}

/**
 * Turns the pieces of one text into HTML, each with its share of the marks. A match that spans pieces, as in
 * `write-<b>ahead</b>`, has a `mark` in each; all but the first have the class `continued`.
 */
export function markedHtml(pieces: readonly string[], find: HitFinder): string[] {
  const texts = pieces.map(normalizeKeepingTabs);
  const whole = texts.join('');
  const marks = marksOf(find(whole.replaceAll('\t', ' ')));
  let next = 0;
  let done = 0;
  return texts.map(({ length }) => {
    const pieceEnd = done + length;
    let html = '';
    for (let mark; done < pieceEnd && (mark = marks[next]) && mark[0] < pieceEnd;) {
      const start = Math.max(mark[0], done);
      const end = Math.min(mark[1], pieceEnd);
      const tag = start > mark[0] ? '<mark class="continued">' : '<mark>';
      html += `${escapeHtml(whole.slice(done, start))}${tag}${escapeHtml(whole.slice(start, end))}</mark>`;
      done = end;
      if (end === mark[1]) next++;
    }
    html += escapeHtml(whole.slice(done, pieceEnd));
    done = pieceEnd;
    return html;
  });
}

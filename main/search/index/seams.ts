// Markup and line ends part words that the characters alone do not: see `Seam`.
import type { Seam } from '../../page/page.ts';
import { CharClass, charClassAt } from '../analysis/characters.ts';
import { endOfWord, MAX_WORD_CHARS, startOfWord } from '../analysis/words.ts';

/** The text as a reader sees it, and the words that it may be read as besides. `seams` are in order. */
export function readSeams(raw: string, seams: readonly Seam[]): { text: string; otherWords: string } {
  let text = '';
  let otherWords = '';
  let done = 0;
  seams.forEach(({ at, kind }, index) => {
    const before = charClassAt(raw, at - 1);
    if (kind === 'wrap') otherWords += ` ${raw.charAt(at - 1)}${raw.charAt(at + 1)}`;
    // Letters beside a syllable are two words anyway, and a space would only spoil 2<sup>3</sup>개.
    else if (before === CharClass.separator || before !== charClassAt(raw, at)) return;
    else if (kind === 'gap') text += `${raw.slice(done, (done = at))} `;
    else if (before === CharClass.letter) {
      const floor = Math.max(seams[index - 1]?.at ?? 0, at - MAX_WORD_CHARS);
      const [start, end] = [startOfWord(raw, at - 1, floor), seams[index + 1]?.at ?? raw.length];
      const rest = raw.slice(at, end);
      otherWords += ` ${raw.slice(start, at)} ${rest.slice(0, endOfWord(rest, 0))}`;
    }
  });
  return { text: text + raw.slice(done), otherWords };
}

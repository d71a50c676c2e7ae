import { fold } from './characters.ts';
import { termOf, type Term } from './terms.ts';

/** A term, and where it stands in its word. */
export interface Piece<Known = Term> {
  readonly term: Known;
  readonly start: number;
  readonly end: number;
}

export interface Pieces<Known = Term> {
  /** In reading order: `os`, `path`, `join`; or each syllable. */
  readonly parts: readonly Piece<Known>[];
  /** What ties neighbouring parts together: `os.path`, `path.join`; or each two syllables. */
  readonly joints: readonly Piece<Known>[];
}

/** A plain word, an identifier such as `os.path.join`, or a run of a dense script. */
export interface Word extends Pieces {
  readonly text: string;
  readonly dense: boolean;
}

const JOINER = /[_.:'’]/;
const NOT_ONLY_SIGNS = /[^+#]/;

export function denseWord(text: string): Word {
  const parts: Piece[] = [];
  const joints: Piece[] = [];
  let start = 0;
  for (const character of text) {
    const end = start + character.length;
    const last = parts.at(-1);
    if (last) joints.push({ term: termOf(last.term.form + character), start: last.start, end });
    parts.push({ term: termOf(character), start, end });
    start = end;
  }
  return { text, parts, joints, dense: true };
}

/** `know` makes a term of each folded piece. */
export function piecesOf<Known>(text: string, know: (folded: string) => Known): Pieces<Known> {
  const parts: Piece<Known>[] = [];
  const joints: Piece<Known>[] = [];
  const add = (to: Piece<Known>[], start: number, end: number): boolean => {
    const folded = fold(text.slice(start, end));
    return NOT_ONLY_SIGNS.test(folded) && to.push({ term: know(folded), start, end }) > 0;
  };
  if (!JOINER.test(text)) {
    add(parts, 0, text.length);
    return { parts, joints };
  }
  let start = 0;
  for (const part of text.replace(/['’]s$/i, '').split(JOINER)) {
    const last = parts.at(-1);
    const end = start + part.length;
    if (add(parts, start, end) && last && !/['’]/.test(text.slice(last.end, start))) add(joints, last.start, end);
    start = end + 1;
  }
  // Names such as __init__ and _thread.
  if (parts.length > 0 && /(?<![^.:])_/.test(text)) {
    for (const { 0: name, index } of text.matchAll(/(?<![^.:])_+[^_.:'’]+_*(?![^.:])/g)) {
      add(joints, index, index + name.length);
    }
  }
  return { parts, joints };
}

export function spacedWord(text: string): Word {
  const { parts, joints } = piecesOf(text, termOf);
  return { text, parts, joints, dense: false };
}

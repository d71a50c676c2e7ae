import { fold } from './characters.ts';
import { termOf, type Term } from './terms.ts';

/** A term, and where it stands in its word. */
export interface Piece {
  readonly term: Term;
  readonly start: number;
  readonly end: number;
}

/** A plain word, an identifier such as `os.path.join`, or a run of a dense script. */
export interface Word {
  readonly text: string;
  readonly length: number;
  /** Its one term, if it is a plain word. */
  readonly only: Term | undefined;
  /** In reading order: `os`, `path`, `join`; or each syllable. */
  readonly parts: readonly Piece[];
  /** What ties neighbouring parts together: `os.path`, `path.join`; or each two syllables. */
  readonly joints: readonly Piece[];
  readonly dense: boolean;
}

const NO_JOINTS: readonly Piece[] = [];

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
  return { text, length: text.length, only: undefined, parts, joints, dense: true };
}

export function spacedWord(text: string): Word {
  const piece = (start: number, end: number): Piece => ({ term: termOf(fold(text.slice(start, end))), start, end });
  if (!/[_.:'’]/.test(text)) {
    const whole = piece(0, text.length);
    const only = whole.term.form ? whole.term : undefined;
    return { text, length: text.length, only, parts: only ? [whole] : [], joints: NO_JOINTS, dense: false };
  }
  const parts: Piece[] = [];
  const joints: Piece[] = [];
  for (const { 0: part, index } of text.replace(/['’]s$/i, '').matchAll(/[^_.:'’]+/g)) {
    const next = piece(index, index + part.length);
    if (!next.term.form) continue;
    const last = parts.at(-1);
    if (last && !/['’]/.test(text.charAt(last.end))) joints.push(piece(last.start, next.end));
    parts.push(next);
  }
  for (const { 0: name, index } of text.matchAll(/(?<![^.:])_+[^_.:'’]+_*(?![^.:])/g)) {
    joints.push(piece(index, index + name.length));
  }
  return { text, length: text.length, only: undefined, parts, joints, dense: false };
}


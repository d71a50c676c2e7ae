import type { Piece, Word } from '../analysis/word.ts';
import { wordsOf } from '../analysis/words.ts';
import { isParticle, isQuestionWord, stemLength } from './korean.ts';
import type { Atom, QueryTerm } from './query.ts';

export interface AtomOptions {
  phrase: boolean;
  prefix: boolean;
  titleOnly: boolean;
  /** The query has no other word. */
  alone: boolean;
}

const PART_WEIGHT = 0.3;
const PARTICLE_WEIGHT = 0.3;
const SYLLABLE_WEIGHT = 0.5;

const wanted = ({ term }: Piece, weight = 1): QueryTerm => ({ term, prefix: false, weight });

function addDenseWord(atom: Atom, word: Word, { phrase, alone }: AtomOptions): void {
  const [first, second] = word.parts;
  if (!first) return;
  if (!second) {
    atom.required.push(wanted(first, SYLLABLE_WEIGHT));
    return;
  }
  const joints = phrase ? word.joints.length : stemLength(word.text, alone) - 1;
  atom.required.push(...word.joints.slice(0, joints).map((joint) => wanted(joint)));
  atom.helpful.push(...word.joints.slice(joints).map((joint) => wanted(joint, PARTICLE_WEIGHT)));
  // 물은 may be a word, or 물 and a particle.
  if (!alone && !phrase && word.parts.length === 2 && isParticle(second.term.form)) {
    atom.helpful.push(wanted(first, SYLLABLE_WEIGHT));
  }
}

function addSpacedWord(atom: Atom, { parts, joints }: Word): void {
  atom.required.push(...(joints.length > 0 ? joints : parts).map((piece) => wanted(piece)));
  if (joints.length > 0) atom.helpful.push(...parts.map((part) => wanted(part, PART_WEIGHT)));
}

function isStop(word: Word): boolean {
  if (!word.dense) return word.joints.length === 0 && word.parts.every(({ term }) => term.stop);
  const text = word.text;
  return isQuestionWord(text) || /^\p{sc=Hiragana}{1,2}$/u.test(text);
}

/** Undefined where the text has no word. */
export function atomOf(text: string, options: AtomOptions): Atom | undefined {
  const { prefix, titleOnly } = options;
  // In Python은, the particle is no word to ask for.
  const words = wordsOf(text).filter((word, at) => options.phrase || at === 0 || !isParticle(word.text));
  const last = words.at(-1);
  if (!last) return undefined;
  const parts = words.flatMap((word) => word.parts.map(({ term }) => term));
  const phrase = options.phrase && (words.length > 1 || last.joints.length > 1);
  const stop = !options.phrase && !prefix && !titleOnly && words.every(isStop);
  const atom: Atom = { required: [], helpful: [], parts, phrase, titleOnly, stop };
  for (const word of words) {
    if (word.dense) addDenseWord(atom, word, options);
    else addSpacedWord(atom, word);
  }
  const final = atom.required.at(-1);
  if (prefix && final && !last.dense) {
    final.prefix = true;
    if (last.joints.length > 0) atom.helpful.pop();
  }
  // Nearly every page has the stop words, and a phrase is checked against the page anyway.
  const telling = atom.required.filter(({ term }) => !term.stop);
  if (phrase && !titleOnly && telling.length > 0) atom.required = telling;
  return atom;
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]{7}/u;
let segmenter: Intl.Segmenter | undefined;

/** A sentence of Japanese, Chinese or Thai falls into its words, so that a page with some of them can match. */
export function splitSentence(text: string): string[] {
  if (!UNSPACED.test(text)) return [text];
  segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
  return [...segmenter.segment(text)].map(({ segment }) => segment);
}

import { compoundsOf, joinedSpelling } from '../analysis/spellings.ts';
import { termsOf, wordsOf, type Word } from '../analysis/words.ts';
import { isParticle, isQuestionWord, stemLength } from './korean.ts';
import { queryTerm, type Atom } from './query.ts';
import { spacedWording, unspacedWording } from './wording.ts';

interface AtomOptions {
  phrase: boolean;
  prefix: boolean;
  titleOnly: boolean;
  /** The query has no other word. */
  alone: boolean;
}

/**
 * Against 1 for a word: the `path` of `os.path`; the `봇은` of `로봇은`; a lone syllable such as `물`; the `sha` of `sha256`,
 * which only orders the pages that write SHA 256; the `email` of `e-mail`; and the `noowner` of `--no-owner`.
 */
const WEIGHT = { part: 0.3, particle: 0.3, syllable: 0.5, piece: 0.02, joined: 0.1, option: 3 };

/** Requires the bigrams of the word's stem. Those that reach into its particle are optional. */
function addUnspacedWord(atom: Atom, word: Word, { phrase, alone }: AtomOptions): void {
  const { text, parts, bigrams } = word;
  const [first, second] = parts;
  if (!first) return;
  if (!second) return void atom.required.push(queryTerm(first.term, WEIGHT.syllable));
  const inStem = phrase ? bigrams.length : stemLength(text, alone) - 1;
  atom.required.push(...bigrams.slice(0, inStem).map(({ term }) => queryTerm(term)));
  atom.optional.push(...bigrams.slice(inStem).map(({ term }) => queryTerm(term, WEIGHT.particle)));
  if (!phrase && inStem > (atom.wording?.clues.length ?? 0)) atom.wording = unspacedWording(word, inStem + 1);
  // 물은 may be a word, or 물 and a particle.
  if (!alone && !phrase && parts.length === 2 && isParticle(second.term.form)) {
    atom.optional.push(queryTerm(first.term, WEIGHT.syllable));
  }
}

function addSpacedWord(atom: Atom, { parts, bigrams }: Word): void {
  atom.required.push(...(bigrams.length > 0 ? bigrams : parts).map(({ term }) => queryTerm(term)));
  if (bigrams.length > 0) atom.optional.push(...parts.map(({ term }) => queryTerm(term, WEIGHT.part)));
}

/** What only an atom of one word can have: a spelling with spaces, and a stem before an ambiguous particle. */
function addLoneWord(atom: Atom, word: Word): void {
  atom.mayBeSplit = true;
  if (word.unspaced) {
    const inStem = stemLength(word.text, false) - 1;
    if (inStem > 0 && inStem < atom.required.length) atom.stem = atom.required.slice(0, inStem);
  } else {
    atom.wording = spacedWording(word);
    atom.optional.push(...(atom.wording?.clues ?? []).map((term) => queryTerm(term, WEIGHT.piece)));
  }
}

/** Puts the pages that have --data-only above those that have "data" and "only" here and there. */
function addJoinedWords(atom: Atom, text: string): void {
  const weight = text.startsWith('--') ? WEIGHT.option : WEIGHT.joined;
  for (const compound of compoundsOf(text)) {
    const joined = /[_.:]/.test(compound) ? undefined : joinedSpelling(compound);
    atom.optional.push(...termsOf(joined ?? '').map((term) => queryTerm(term, weight)));
  }
}

function isStopWord({ text, unspaced, parts, bigrams }: Word): boolean {
  if (unspaced) return isQuestionWord(text) || /^\p{sc=Hiragana}{1,2}$/u.test(text);
  return bigrams.length === 0 && parts.every(({ term }) => term.stop);
}

/** Undefined where the text has no word. */
export function atomOf(text: string, options: AtomOptions): Atom | undefined {
  const { prefix, titleOnly } = options;
  // In Python은, the particle is no word to ask for.
  const words = wordsOf(text).filter((word, at) => options.phrase || at === 0 || !isParticle(word.text));
  const last = words.at(-1);
  if (!last) return undefined;
  const parts = words.flatMap((word) => word.parts.map(({ term }) => term));
  const phrase = options.phrase && (words.length > 1 || last.bigrams.length > 1);
  const stop = !options.phrase && !prefix && !titleOnly && words.every(isStopWord);
  const atom: Atom = { required: [], optional: [], parts, phrase, titleOnly, stop };
  for (const word of words) {
    if (word.unspaced) addUnspacedWord(atom, word, options);
    else addSpacedWord(atom, word);
  }
  const final = atom.required.at(-1);
  if (prefix && final && !last.unspaced) {
    final.prefix = true;
    if (last.bigrams.length > 0) atom.optional.pop();
  }
  if (!phrase && !prefix) addJoinedWords(atom, text);
  if (!options.phrase && words.length === 1 && (last.unspaced || !prefix)) addLoneWord(atom, last);
  // Nearly every page has the stop words, and a phrase is checked against the page anyway.
  const contentTerms = atom.required.filter(({ term }) => !term.stop);
  if (phrase && !titleOnly && contentTerms.length > 0) atom.required = contentTerms;
  return atom;
}

/** Seven characters in a row are more than one word. */
const UNSPACED_SENTENCE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]{7}/u;
let segmenter: Intl.Segmenter | undefined;

/** Splits a sentence of Japanese, Chinese or Thai into words, so that a page with only some of them can match. */
export function splitSentence(text: string): string[] {
  if (!UNSPACED_SENTENCE.test(text)) return [text];
  segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
  return [...segmenter.segment(text)].map(({ segment }) => segment);
}

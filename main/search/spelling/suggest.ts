import { eachWord, termOf, type Term, type Token, type Word } from '../analysis/words.ts';
import { decodeKey, stemPrefix } from '../index/keys.ts';
import type { Page } from '../query/catalog.ts';
import { stemLength } from '../query/korean.ts';
import { MIN_QUESTION_CLAUSES, type Query } from '../query/query.ts';
import type { Lookup } from '../rank/lookup.ts';
import { lookUpStem } from '../rank/postings.ts';
import { editDistance, openingEdits, syllableEdits } from './edits.ts';

/** Further unknown words of one query are left as they are. */
const MAX_CORRECTIONS = 3;
/** These bound the work for one word: the keys read under a prefix, and the candidates checked for a visible page. */
const MAX_VOCABULARY_KEYS = 30_000;
const MAX_CHECKED_CANDIDATES = 5;
/** A short word is within an edit or two of too many others. */
const MIN_CHARS = { oneEdit: 3, twoEdits: 6 };

const isShown = (page: Page | undefined, { isVisible }: Lookup): boolean =>
  page !== undefined && !page.gone && (isVisible(page) || page.copies.some(isVisible));

/** Whether a page that may be shown has the word. A suggestion must not give away a word that only blocked pages have. */
async function isKnown(term: Term, lookups: Lookup[], inThisForm: boolean): Promise<boolean> {
  for (const lookup of lookups) {
    const { catalog, crawl } = lookup;
    const found = inThisForm ? undefined : lookup.terms.get(term.stem);
    if (found?.slots.subarray(0, found.count).some((slot) => isShown(catalog.pages[slot], lookup))) return true;
    for (const { form, ids } of found ? [] : await lookUpStem(crawl.source, term.stem)) {
      if (inThisForm && form !== term.form) continue;
      if (Array.from(ids).some((id) => isShown(catalog.pages[catalog.slotOf(id)], lookup))) return true;
    }
  }
  return false;
}

/** The forms under these prefixes, with how many pages have each. */
async function formsUnder(prefixes: string[], lookups: Lookup[]): Promise<Map<string, number>> {
  const forms = new Map<string, number>();
  for (const { crawl } of lookups) {
    for (const { key, pages } of await crawl.source.vocabulary(prefixes, MAX_VOCABULARY_KEYS)) {
      const { form } = decodeKey(key);
      forms.set(form, (forms.get(form) ?? 0) + pages);
    }
  }
  return forms;
}

/** The best word that begins with the same `opening` letters, or differs only by one edit in those. */
async function nearestWord(
  form: string,
  opening: number,
  maxEdits: number,
  lookups: Lookup[],
): Promise<string | undefined> {
  const start = form.slice(0, opening);
  // A stem may end otherwise within those letters: use for "using".
  const shortStems = opening > 2 ? ['', 'e', 'i'].map((last) => start.slice(0, -1) + last) : [];
  const stems = new Set([...shortStems, ...openingEdits(form, opening).map((edit) => termOf(edit).stem)]);
  const prefixes = [start, ...[...stems].filter((stem) => !stem.startsWith(start)).map(stemPrefix)];
  const candidates = [...(await formsUnder(prefixes, lookups))]
    .map(([word, pages]) => ({ word, pages, edits: editDistance(form, word, maxEdits) }))
    .filter(({ edits }) => edits <= maxEdits)
    .sort((a, b) => a.edits - b.edits || b.pages - a.pages)
    .slice(0, MAX_CHECKED_CANDIDATES);
  for (const { word } of candidates) if (await isKnown(termOf(word), lookups, true)) return word;
  return undefined;
}

async function correctWord({ form }: Term, lookups: Lookup[]): Promise<string | undefined> {
  // Most slips are one edit. Where the alphabet is known, three letters find those, in far less of the vocabulary than two.
  const slip = /^[a-z]+$/.test(form) ? await nearestWord(form, 3, 1, lookups) : undefined;
  return slip ?? nearestWord(form, 2, form.length >= MIN_CHARS.twoEdits ? 2 : 1, lookups);
}

const hangulStem = (word: string): string => word.slice(0, stemLength(word, false));

/** For each two neighbouring syllables, whether some page has them. */
function knownBigrams(text: string, lookups: Lookup[]): Promise<boolean[]> {
  return Promise.all([...text.slice(1)].map((_, at) => isKnown(termOf(text.slice(at, at + 2)), lookups, false)));
}

/** Tries one other letter in one syllable, such that every bigram of the word is known: 데이타베이스 to 데이터베이스. */
async function correctHangul({ form: word }: Term, lookups: Lookup[]): Promise<string | undefined> {
  const stem = hangulStem(word);
  const before = await knownBigrams(stem, lookups);
  const [first, last] = [before.indexOf(false), before.lastIndexOf(false)];
  if (first < 0 || last > first + 1) return undefined;

  const edits = (first === last ? [first, first + 1] : [last]).flatMap((at) =>
    syllableEdits(stem.charAt(at)).map((syllable) => stem.slice(0, at) + syllable + stem.slice(at + 1)),
  );
  const counts = await formsUnder([...new Set(edits.map((edit) => stemPrefix(edit.slice(first, first + 2))))], lookups);
  const pagesWith = (edit: string): number => counts.get(edit.slice(first, first + 2)) ?? 0;
  const likely = edits.filter(pagesWith).sort((a, b) => pagesWith(b) - pagesWith(a));
  for (const edit of likely.slice(0, MAX_CHECKED_CANDIDATES)) {
    if (!(await knownBigrams(edit, lookups)).includes(false)) return edit + word.slice(stem.length);
  }
  return undefined;
}

/** The tokens of a word whose spelling is checked, with their offsets in the query. */
function checkedTokens(word: Word, at: number): Token[] {
  if (word.unspaced) {
    const text = word.parts.map(({ term }) => term.form).join('');
    return /^[가-힣]{2,12}$/.test(text) ? [{ start: at, end: at + text.length, term: termOf(text) }] : [];
  }
  return word.parts
    .filter(({ term }) => !term.stop && term.form.length >= MIN_CHARS.oneEdit && /^\p{L}+$/u.test(term.form))
    .map(({ term, start, end }) => ({ start: at + start, end: at + end, term }));
}

/** The query with its unknown words corrected, or null. It is only offered, and never searched for instead. */
export async function suggest({ text, spans, clauses }: Query, all: Lookup[]): Promise<string | null> {
  const lookups = all.filter((lookup) => lookup.size > 0);
  const tokens: Token[] = [];
  for (const { start, end } of spans) eachWord(text, (word, at) => tokens.push(...checkedTokens(word, at)), start, end);

  let suggestion = '';
  let done = 0;
  let left = MAX_CORRECTIONS;
  for (const { start, end, term } of tokens) {
    const hangul = /^[가-힣]/.test(term.form);
    // A Korean sentence is full of inflected forms that no page happens to have.
    if (hangul && clauses.length > MIN_QUESTION_CLAUSES) continue;
    const known = hangul ? await knownBigrams(hangulStem(term.form), lookups) : [await isKnown(term, lookups, false)];
    if (!known.includes(false)) continue;
    if (left-- === 0) break;
    const correction = await (hangul ? correctHangul : correctWord)(term, lookups);
    if (!correction) continue;
    suggestion += text.slice(done, start) + correction;
    done = end;
  }
  return done > 0 ? suggestion + text.slice(done) : null;
}

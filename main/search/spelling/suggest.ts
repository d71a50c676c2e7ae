import { termOf, type Term } from '../analysis/terms.ts';
import type { Word } from '../analysis/word.ts';
import { eachWord } from '../analysis/words.ts';
import { readKey, stemPrefix } from '../index/keys.ts';
import type { Page } from '../query/catalog.ts';
import { stemLength } from '../query/korean.ts';
import type { Query } from '../query/query.ts';
import type { Lookup } from '../rank/lookup.ts';
import { LONG_QUERY } from '../rank/matches.ts';
import { lookUpStem } from '../rank/occurrences.ts';
import { editDistance, openingEdits, syllableEdits } from './edits.ts';

/** Further unknown words of one query are left as they are. */
const MOST_CORRECTIONS = 3;
const MOST_KEYS = 30_000;
const MOST_TRIED = 5;
const SHORTEST = 3;
const SHORTEST_WITH_TWO_SLIPS = 6;

const isShown = (page: Page | undefined, { isOpen }: Lookup): boolean =>
  page !== undefined && !page.gone && (isOpen(page) || page.copies.some(isOpen));

/** Whether a page that may be shown has the word. One that only blocked pages have is neither right nor offered. */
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
    for (const { key, pages } of await crawl.source.vocabulary(prefixes, MOST_KEYS)) {
      const { form } = readKey(key);
      forms.set(form, (forms.get(form) ?? 0) + pages);
    }
  }
  return forms;
}

async function correctWord({ form }: Term, lookups: Lookup[]): Promise<string | undefined> {
  const most = form.length >= SHORTEST_WITH_TWO_SLIPS ? 2 : 1;
  const stems = new Set(openingEdits(form).map((edit) => stemPrefix(termOf(edit).stem)));
  const near = [...(await formsUnder([form.slice(0, 2), ...stems], lookups))]
    .map(([word, pages]) => ({ word, pages, slips: editDistance(form, word, most) }))
    .filter(({ slips }) => slips <= most)
    .sort((a, b) => a.slips - b.slips || b.pages - a.pages);
  for (const { word } of near.slice(0, MOST_TRIED)) if (await isKnown(termOf(word), lookups, true)) return word;
  return undefined;
}

/** Tries one other letter in one syllable, such that every two syllables of the word are known. */
async function correctHangul(word: string, lookups: Lookup[]): Promise<string | undefined> {
  const stem = word.slice(0, stemLength(word, false));
  const pairsOf = (text: string): string[] => [...text.slice(1)].map((_, at) => text.slice(at, at + 2));
  const known = (text: string): Promise<boolean[]> =>
    Promise.all(pairsOf(text).map((pair) => isKnown(termOf(pair), lookups, false)));
  const before = await known(stem);
  const [first, last] = [before.indexOf(false), before.lastIndexOf(false)];
  if (first < 0 || last > first + 1) return undefined;

  const edits = (first === last ? [first, first + 1] : [last]).flatMap((at) =>
    syllableEdits(stem.charAt(at)).map((syllable) => stem.slice(0, at) + syllable + stem.slice(at + 1)),
  );
  const counts = await formsUnder([...new Set(edits.map((edit) => stemPrefix(edit.slice(first, first + 2))))], lookups);
  const pagesWith = (edit: string): number => counts.get(edit.slice(first, first + 2)) ?? 0;
  const likely = edits.filter(pagesWith).sort((a, b) => pagesWith(b) - pagesWith(a));
  for (const edit of likely.slice(0, MOST_TRIED)) {
    if (!(await known(edit)).includes(false)) return edit + word.slice(stem.length);
  }
  return undefined;
}

interface Doubt {
  start: number;
  end: number;
  term: Term;
}

function doubtsIn(word: Word, at: number): Doubt[] {
  if (word.dense) {
    const text = word.parts.map(({ term }) => term.form).join('');
    return /^[가-힣]{2,12}$/.test(text) ? [{ start: at, end: at + text.length, term: termOf(text) }] : [];
  }
  return word.parts
    .filter(({ term }) => !term.stop && term.form.length >= SHORTEST && /^\p{L}+$/u.test(term.form))
    .map(({ term, start, end }) => ({ start: at + start, end: at + end, term }));
}

/** The query with its unknown words respelt, or null. It is only offered, never searched in the query's stead. */
export async function suggest({ text, spans, clauses }: Query, all: Lookup[]): Promise<string | null> {
  const lookups = all.filter((lookup) => lookup.size > 0);
  const doubts: Doubt[] = [];
  for (const { start, end } of spans) eachWord(text, (word, at) => doubts.push(...doubtsIn(word, at)), start, end);

  let suggestion = '';
  let done = 0;
  let left = MOST_CORRECTIONS;
  for (const { start, end, term } of doubts) {
    const hangul = /^[가-힣]/.test(term.form);
    // A Korean sentence is full of inflected forms that no page happens to have.
    if (hangul && clauses.length > LONG_QUERY) continue;
    const pairs = hangul ? [...term.form.slice(1, stemLength(term.form, false))] : [];
    const terms = hangul ? pairs.map((_, at) => termOf(term.form.slice(at, at + 2))) : [term];
    if (!(await Promise.all(terms.map((one) => isKnown(one, lookups, false)))).includes(false)) continue;
    if (left-- === 0) break;
    const correction = await (hangul ? correctHangul(term.form, lookups) : correctWord(term, lookups));
    if (!correction) continue;
    suggestion += text.slice(done, start) + correction;
    done = end;
  }
  return done > 0 ? suggestion + text.slice(done) : null;
}

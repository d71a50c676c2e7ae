import { Field, readKey, stemPrefix, type KeyMeaning } from '../index/keys.ts';
import type { Posting, SearchSource } from '../index/storage.ts';
import type { Catalog } from '../query/catalog.ts';
import type { QueryTerm } from '../query/query.ts';

/** A `prefix*` stands for the words of at most this many keys, in alphabetical order. */
export const MAX_PREFIX_KEYS = 5000;
/** Against 1 for the very form that was typed. */
const OTHER_FORM = 0.7;
/** Stands with the `Field` bits for a page that has the form that was typed in its title. */
export const TYPED_IN_TITLE = 16;
/** The longest ending by which a word's form can outgrow its stem. */
const LONGEST_ENDING = 8;

/** Where a term occurs in one crawl. The arrays go together, an entry for each page. */
export interface Occurrences {
  count: number;
  slots: Int32Array;
  /** Weighted counts. */
  text: Float32Array;
  anchors: Float32Array;
  fields: Uint8Array;
}

export type Found = KeyMeaning & Pick<Posting, 'ids'>;

async function lookUpPrefix(source: SearchSource, prefix: string): Promise<Posting[]> {
  // Keys begin with the stem, which may be shorter than the prefix or end otherwise: configurat*, happy*.
  const stems = new Set<string>();
  if (/^[a-z]+$/.test(prefix)) {
    for (let length = Math.max(2, prefix.length - LONGEST_ENDING); length < prefix.length; length++) {
      for (const last of ['', 'e', 'i']) stems.add(prefix.slice(0, length) + last);
    }
  }
  const starts = [prefix, ...[...stems].filter((stem) => !stem.startsWith(prefix)).map(stemPrefix)];
  return (await Promise.all(starts.map((start) => source.postings(start, MAX_PREFIX_KEYS)))).flat();
}

export async function lookUpStem(source: SearchSource, stem: string): Promise<Found[]> {
  return (await source.postings(stemPrefix(stem), MAX_PREFIX_KEYS)).map(({ key, ids }) => ({ ...readKey(key), ids }));
}

export async function lookUp(source: SearchSource, { term, prefix }: QueryTerm): Promise<Found[]> {
  if (!prefix) return lookUpStem(source, term.stem);
  const joins = (form: string): boolean => /[_.:]/.test(form);
  return (await lookUpPrefix(source, term.form))
    .map(({ key, ids }) => ({ ...readKey(key), ids }))
    .filter(({ form }) => form.startsWith(term.form) && joins(form) === joins(term.form));
}

/** Adds up the keys of a term by page. `places` is scratch space, a zero for each slot, and is left so. */
export function gather(catalog: Catalog, found: Found[], typed: string | undefined, places: Int32Array): Occurrences {
  const most = Math.min(
    places.length,
    found.reduce((sum, { ids }) => sum + ids.length, 0),
  );
  const slots = new Int32Array(most);
  const text = new Float32Array(most);
  const anchors = new Float32Array(most);
  const fields = new Uint8Array(most);
  let count = 0;
  for (const key of found) {
    const asTyped = typed === undefined || key.form === typed;
    const weight = asTyped ? key.weight : OTHER_FORM * key.weight;
    const bits = key.fields | (asTyped && key.fields & Field.title ? TYPED_IN_TITLE : 0);
    const sums = key.fields & Field.anchor ? anchors : text;
    for (let at = 0; at < key.ids.length; at++) {
      const slot = catalog.slotOf(key.ids[at] ?? 0);
      if (slot < 0) continue;
      const place = (places[slot] ||= ++count) - 1;
      slots[place] = slot;
      sums[place] = (sums[place] ?? 0) + weight;
      fields[place] = (fields[place] ?? 0) | bits;
    }
  }
  for (let place = 0; place < count; place++) places[slots[place] ?? 0] = 0;
  return { count, slots, text, anchors, fields };
}

import { decodeKey, Field, stemPrefix, type DecodedKey } from '../index/keys.ts';
import type { Posting, SearchSource } from '../index/storage.ts';
import type { Catalog } from '../query/catalog.ts';
import type { QueryTerm } from '../query/query.ts';
import { RANKING } from './settings.ts';
import type { Workspace } from './workspace.ts';

/** A `prefix*` stands for the words of at most this many keys, in alphabetical order. */
const MAX_PREFIX_KEYS = 5000;
/** One more `Field` bit: the title has the very form that was typed. */
export const TYPED_IN_TITLE = 16;
/** The longest ending that stemming cuts off. */
const MAX_ENDING_CHARS = 8;

/** The pages of one crawl that have a term, in parallel arrays. */
export interface PostingList {
  count: number;
  slots: Int32Array;
  /** Weighted term frequencies. */
  text: Float32Array;
  anchors: Float32Array;
  fields: Uint8Array;
}

/** The pages under one key of the index. A term has a key for each of its forms, frequencies and sets of fields. */
export type KeyPostings = DecodedKey & Pick<Posting, 'ids'>;

async function readPostings(source: SearchSource, prefix: string): Promise<KeyPostings[]> {
  return (await source.postings(prefix, MAX_PREFIX_KEYS)).map(({ key, ids }) => ({ ...decodeKey(key), ids }));
}

export function lookUpStem(source: SearchSource, stem: string): Promise<KeyPostings[]> {
  return readPostings(source, stemPrefix(stem));
}

async function lookUpPrefix(source: SearchSource, prefix: string): Promise<KeyPostings[]> {
  // Keys begin with the stem, which may be shorter than the prefix or end otherwise: configurat*, happy*.
  const stems = new Set<string>();
  if (/^[a-z]+$/.test(prefix)) {
    for (let length = Math.max(2, prefix.length - MAX_ENDING_CHARS); length < prefix.length; length++) {
      for (const last of ['', 'e', 'i']) stems.add(prefix.slice(0, length) + last);
    }
  }
  const starts = [prefix, ...[...stems].filter((stem) => !stem.startsWith(prefix)).map(stemPrefix)];
  const keys = (await Promise.all(starts.map((start) => readPostings(source, start)))).flat();
  const isBigram = (form: string): boolean => /[_.:]/.test(form);
  return keys.filter(({ form }) => form.startsWith(prefix) && isBigram(form) === isBigram(prefix));
}

export function lookUpTerm(source: SearchSource, { term, prefix }: QueryTerm): Promise<KeyPostings[]> {
  return prefix ? lookUpPrefix(source, term.form) : lookUpStem(source, term.stem);
}

/** Where a crawl's postings are worked on. */
export interface PostingSpace {
  catalog: Catalog;
  workspace: Workspace;
}

/** Adds up the keys of a term by page. */
export function mergePostings({ catalog, workspace }: PostingSpace, keys: KeyPostings[], typed?: string): PostingList {
  const rows = workspace.rows(catalog.pages.length);
  const postings = keys.reduce((sum, { ids }) => sum + ids.length, 0);
  const capacity = Math.min(rows.length, postings);
  const slots = workspace.array(Int32Array, capacity);
  const text = workspace.array(Float32Array, capacity);
  const anchors = workspace.array(Float32Array, capacity);
  const fields = workspace.array(Uint8Array, capacity);
  let count = 0;
  for (const key of keys) {
    const asTyped = typed === undefined || key.form === typed;
    const weight = asTyped ? key.weight : RANKING.otherForm.text * key.weight;
    const bits = key.fields | (asTyped && key.fields & Field.title ? TYPED_IN_TITLE : 0);
    const sums = key.fields & Field.anchor ? anchors : text;
    for (let at = 0; at < key.ids.length; at++) {
      const slot = catalog.slotOf(key.ids[at] ?? 0);
      if (slot < 0) continue;
      const row = (rows[slot] ||= ++count) - 1;
      slots[row] = slot;
      sums[row] = (sums[row] ?? 0) + weight;
      fields[row] = (fields[row] ?? 0) | bits;
    }
  }
  for (let row = 0; row < count; row++) rows[slots[row] ?? 0] = 0;
  return { count, slots, text, anchors, fields };
}

/** The pages that are in `any` or in `all` of the lists, each with its highest or its lowest frequencies. */
export function combinePostings(
  { catalog, workspace }: PostingSpace,
  lists: PostingList[],
  which: 'any' | 'all',
): PostingList {
  if (lists[0] && lists.length === 1) return lists[0];
  const rows = workspace.rows(catalog.pages.length);
  const capacity = lists.reduce((sum, list) => sum + list.count, 0);
  const [slots, seen] = [workspace.array(Int32Array, capacity), workspace.array(Uint8Array, capacity)];
  const [text, anchors, fields] = [
    workspace.array(Float32Array, capacity),
    workspace.array(Float32Array, capacity),
    workspace.array(Uint8Array, capacity),
  ];
  let count = 0;
  for (const list of lists) {
    for (let at = 0; at < list.count; at++) {
      const slot = list.slots[at] ?? 0;
      const row = (rows[slot] ||= ++count) - 1;
      const widens = which === 'any' || seen[row] === 0;
      const pick = widens ? Math.max : Math.min;
      const [known, bits] = [fields[row] ?? 0, list.fields[at] ?? 0];
      slots[row] = slot;
      text[row] = pick(text[row] ?? 0, list.text[at] ?? 0);
      anchors[row] = pick(anchors[row] ?? 0, list.anchors[at] ?? 0);
      fields[row] = widens ? known | bits : known & bits;
      seen[row] = (seen[row] ?? 0) + 1;
    }
  }
  let kept = 0;
  for (let row = 0; row < count; row++) {
    rows[slots[row] ?? 0] = 0;
    if (which === 'all' && seen[row] !== lists.length) continue;
    if (kept < row) for (const column of [slots, text, anchors, fields]) column[kept] = column[row] ?? 0;
    kept++;
  }
  return { count: kept, slots, text, anchors, fields };
}

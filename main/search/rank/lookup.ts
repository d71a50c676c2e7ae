import { termOf } from '../analysis/terms.ts';
import { Field } from '../index/keys.ts';
import { idOf, trimLexicon } from '../index/lexicon.ts';
import { labelOf } from '../index/names.ts';
import { mayHavePairs, pairsOf } from '../index/pair-filter.ts';
import type { SearchSource } from '../index/storage.ts';
import { catalogOf, type Catalog, type KnownPlace, type Page, type SearchedCrawl } from '../query/catalog.ts';
import { nameOf, wantedTerms, type Atom, type Query } from '../query/query.ts';
import { gather, lookUp, lookUpStem, type Found, type Occurrences } from './occurrences.ts';

/** What one crawl's index has on a query. */
export interface Lookup {
  crawl: SearchedCrawl;
  catalog: Catalog;
  /** Slots from here on came after the look-up. */
  size: number;
  isOpen(place: KnownPlace): boolean;
  /** By `nameOf`. */
  terms: Map<string, Occurrences>;
  /** Pages that are called what the query says: word for word, and but for its stop words. */
  labels: Occurrences[];
  /** Where its words are written as one, as addresses do: `createindex`. */
  runTogether: Occurrences | undefined;
  /** For each atom and slot, how many of its required terms the page has; 0 where it cannot have the phrase. */
  held: Map<Atom, Uint8Array>;
}

const FILTER_BATCH = 5000;

function labelsOfQuery({ wording, clauses }: Query): string[] {
  if (clauses.some((clause) => clause.length > 1)) return [];
  trimLexicon();
  const labels = [wording, wording.filter((term) => !term.stop)].map((terms) =>
    labelOf(Int32Array.from(terms, ({ form }) => idOf(form))),
  );
  return [...new Set(labels)].filter((label) => label !== undefined);
}

async function lookUpRunTogether(source: SearchSource, { wording }: Query): Promise<Found[]> {
  const word = wording.map(({ form }) => form).join('');
  return wording.length > 1 && wording.length <= 3 && /^[a-z]+$/.test(word)
    ? lookUpStem(source, termOf(word).stem)
    : [];
}

function countHeld(atom: Atom, terms: Lookup['terms'], size: number): Uint8Array {
  const held = new Uint8Array(size);
  for (const term of atom.required) {
    const found = terms.get(nameOf(term));
    for (let at = 0; found && at < found.count; at++) {
      const slot = found.slots[at] ?? 0;
      if (!atom.titleOnly || (found.fields[at] ?? 0) & Field.title) held[slot] = (held[slot] ?? 0) + 1;
    }
  }
  return held;
}

async function dropImpossiblePhrases({ crawl, catalog }: Lookup, atom: Atom, held: Uint8Array): Promise<void> {
  const pairs = pairsOf(atom.parts);
  const unread: Page[] = [];
  for (let slot = 0; slot < held.length; slot++) {
    const page = held[slot] === atom.required.length ? catalog.pages[slot] : undefined;
    if (page && !page.pairs) unread.push(page);
    if (!page?.pairs || !mayHavePairs(page.pairs, pairs)) held[slot] = 0;
  }
  for (let at = 0; at < unread.length; at += FILTER_BATCH) {
    const batch = unread.slice(at, at + FILTER_BATCH);
    const filters = await crawl.source.pairFilters(batch.map(({ id }) => id));
    for (const page of batch) {
      const filter = filters.get(page.id);
      if (!filter) continue;
      catalog.keepPairs(page, filter);
      if (mayHavePairs(filter, pairs)) held[catalog.slotOf(page.id)] = atom.required.length;
    }
  }
}

export async function lookUpQuery(crawl: SearchedCrawl, query: Query): Promise<Lookup> {
  const { source } = crawl;
  const catalog = await catalogOf(source);
  const isOpen = catalog.openTest(crawl);
  const lookup: Lookup = {
    crawl,
    catalog,
    size: 0,
    isOpen,
    terms: new Map(),
    labels: [],
    runTogether: undefined,
    held: new Map(),
  };
  if (catalog.totals.pages === 0) return lookup;

  const all = [...query.excluded.flatMap((atom) => atom.required), ...wantedTerms(query)];
  const distinct = [...new Map(all.map((term) => [nameOf(term), term])).values()];
  const [found, labels, runTogether] = await Promise.all([
    Promise.all(distinct.map((term) => lookUp(source, term))),
    Promise.all(labelsOfQuery(query).map((label) => lookUpStem(source, label))),
    lookUpRunTogether(source, query),
  ]);
  lookup.size = catalog.pages.length;
  const places = new Int32Array(lookup.size);
  distinct.forEach((term, at) => {
    lookup.terms.set(nameOf(term), gather(catalog, found[at] ?? [], term.term.form, places));
  });
  lookup.labels = labels.map((keys) => gather(catalog, keys, undefined, places));
  lookup.runTogether = gather(catalog, runTogether, undefined, places);

  for (const atom of [...query.clauses.flat(), ...query.excluded]) {
    const held = countHeld(atom, lookup.terms, lookup.size);
    if (atom.phrase) await dropImpossiblePhrases(lookup, atom, held);
    lookup.held.set(atom, held);
  }
  return lookup;
}

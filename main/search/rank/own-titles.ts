// Where pages share one <title>, results show each page's own heading in its place. So `title:` looks there too.
import { Field } from '../index/keys.ts';
import { hitFinder, phraseFinder } from '../query/hits.ts';
import { termName, type Atom } from '../query/query.ts';
import { countTerms, Evidence, type AtomEvidence, type TermLookup } from './evidence.ts';

/** The index cannot know which titles are shared, so the store is asked about this many pages that have the words. */
const MAX_ASKED_PAGES = 5000;

function testOf({ phrase, parts, wording, required }: Atom): (title: string) => boolean {
  const whole = phrase ? phraseFinder(parts) : wording?.find;
  if (whole) return (title) => whole(title).length > 0;
  const find = hitFinder(required);
  return (title) => {
    const found = new Set(find(title).map(({ name }) => name));
    return required.every((term) => found.has(termName(term)));
  };
}

/** Adds to `evidence` the pages whose own heading has the atom. */
export async function addOwnTitles(lookup: TermLookup, atom: Atom, evidence: AtomEvidence): Promise<void> {
  const { crawl, catalog } = lookup;
  const idsWithAll = (fields: number): number[] => {
    const counts = countTerms(lookup, atom.required, fields);
    return catalog.pages.flatMap((page, slot) =>
      page && counts[slot] === atom.required.length && evidence.on(slot) !== (Evidence.all | Evidence.some)
        ? page.id
        : [],
    );
  };
  // A board may put the subject in a plain table cell, so pages with the words in a heading only come first.
  const ids = [...new Set([...idsWithAll(Field.heading), ...idsWithAll(0)])].slice(0, MAX_ASKED_PAGES);
  const hasAtom = testOf(atom);
  for (const [id, title] of (await crawl.ownTitles?.(ids)) ?? [])
    if (hasAtom(title)) evidence.set(catalog.slotOf(id), Evidence.all | Evidence.some);
}

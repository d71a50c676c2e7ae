import type { TrapKind } from '../../../../shared/codes/traps.ts';
import { extensionOf, folderOf } from '../../../url/shapes.ts';
import { hashText, mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Content, Scene, Visit } from '../scene.ts';
import { swells } from '../url/place.ts';

const NEAREST_ANCESTORS = 12;
const PROSE_WORDS = 4;

/** `/a/b` and `/a/b.html` may each list the folder `/a/b/`. */
const stemOf = (key: string): string => key.slice(0, key.length - extensionOf(key).length);

/** A hash of the names that a page lists below itself; 0 where they are only numbers. */
export function listingOf({ place, observation }: Visit): number {
  const namesIn = (folder: string): string[] =>
    (observation.page?.links ?? []).flatMap(({ key }) => (key.startsWith(folder) ? key.slice(folder.length) : []));
  const children = namesIn(place.key.endsWith('/') ? place.key : `${stemOf(place.key)}/`);
  if (children.some((name) => /^[a-z%]/i.test(name))) return hashText(children.join());
  const names = namesIn(folderOf(place.key));
  return names.some((name) => name.includes('/') && /[a-z%][^/]*\//i.test(name)) ? hashText(names.join()) : 0;
}

/** The ids of the addresses above this one, with and without their last slash. A query leads no deeper. */
function ancestorsOf(key: string, origin: string): number[] {
  const cuts = [...key.slice(0, -1).matchAll(/\/|%2F/g)]
    .filter(({ index }) => index >= origin.length && key[index + 1] !== '?' && key[index + 1] !== '&')
    .slice(-NEAREST_ANCESTORS);
  return cuts.flatMap((cut) => [key.slice(0, cut.index), key.slice(0, cut.index + cut[0].length)]).map(hashText);
}

/** A hash of a page's words, without numbers and echoes of its address. */
const wordingOf = ({ fingerprints }: Content): number => fingerprints.outline.reduce(mix, 1);

/** Whether a page shows what a folder above it showed, or swells its address for nothing. Remembers the page for those below it. */
export function repeatsAncestor({ memory }: Scene, visit: Visit, content: Content): boolean {
  const { place } = visit;
  if (visit.offspring.length === 0 && content.fresh.all > 0) return false;
  const listing = listingOf(visit);
  const digests = [content.digest, listing, place.key.endsWith('/') ? content.fingerprints.notice : 0].filter(Boolean);
  if (visit.offspring.length > 0) {
    for (const digest of [...digests, wordingOf(content), content.fingerprints.outline[0] ?? 0])
      memory.note(Fact.likeness, mix(place.id, digest));
    if (listing) memory.note(Fact.likeness, mix(hashText(stemOf(place.key)), listing));
  }
  const showsNothingNew = content.copyOf !== 0 || (content.author !== 0 && content.fresh.all === 0);
  if (showsNothingNew && visit.trail && swells(visit.trail.from, place)) return true;
  return ancestorsOf(place.key, place.origin).some((id) =>
    digests.some((digest) => memory.recall(Fact.likeness, mix(id, digest))),
  );
}

/** In a catch-all even a file's name gets the one page; a cycle of folders has bare listings, or files of their own. */
export function kindOfCycle({ memory }: Scene, { place, trail, content, observation }: Visit): TrapKind {
  if (place.repeats === 'query' || (trail && swells(trail.from, place))) return 'growing-query';
  const listsFiles = observation.page?.links.some(({ key }) => key.startsWith(place.key) && /\.\w+$/.test(key));
  const hasProse = content?.fingerprints.bodyWords.some((words) => words >= PROSE_WORDS);
  const likeReferrer =
    trail &&
    content &&
    [wordingOf(content), content.fingerprints.notice].some((digest) =>
      memory.recall(Fact.likeness, mix(trail.from.id, digest)),
    );
  return likeReferrer && hasProse && !(listsFiles && place.key.endsWith('/')) ? 'catch-all' : 'folder-cycle';
}

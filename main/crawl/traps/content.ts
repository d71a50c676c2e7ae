import { folderOf } from '../../url/shapes.ts';
import { maskFor, wideMaskFor } from './copies/noise.ts';
import type { Fingerprints } from './features/fingerprints.ts';
import { hashText, mix } from './hash.ts';
import { Fact, type HostMemory } from './memory/host-memory.ts';
import { Role, unpackClauses, type Clause } from './page/clauses.ts';
import type { Approach, Content, Scene, Visit } from './scene.ts';
import type { Place } from './url/place.ts';
import { isRecombined } from './yield/combinations.ts';

/** Stands as the author of what a root shows, which is mostly the site's template. */
export const TEMPLATE = 1;

/** An image that a page names relative to itself is no new image one folder further down. */
function isAbove({ addresses }: HostMemory, pageId: number, { key }: Place): boolean {
  const folder = folderOf(addresses.get(pageId) ?? '');
  return pageId !== TEMPLATE && key.startsWith(folder) && key.includes('/', folder.length);
}

function firstShownBy(memory: HostMemory, { hash, echoless, role }: Clause, place: Place): number {
  const exact = memory.clauses.get(hash);
  if (exact || echoless === hash) return exact;
  const owner = memory.clauses.get(echoless);
  return role !== Role.media || place.repeats || isAbove(memory, owner, place) ? owner : 0;
}

export function digestOf({ blocks }: Fingerprints, mask: ReadonlySet<number> | undefined): number {
  return blocks.reduce((digest, block, index) => (mask?.has(index) ? digest : mix(digest, block)), 0);
}

function longestParagraph({ bodyWords, outline }: Fingerprints, mask: ReadonlySet<number> | undefined): number {
  const longer = (best: number, words: number, index: number): number =>
    words > (bodyWords[best] ?? 0) && !mask?.has(index) ? index : best;
  return outline[bodyWords.reduce(longer, 0)] ?? 0;
}

/** The latest page with this heading of whose own words at least half are among the borrowed ones. */
function authorAmong({ memory, settings }: Scene, borrowed: Map<number, number>, heading: number): number {
  let author = 0;
  for (const [owner, words] of borrowed) {
    const own = words < settings.payingWords ? 0 : memory.recall(Fact.ownWords, mix(owner, heading));
    if (own && 2 * words >= own && memory.recall(Fact.order, owner) >= memory.recall(Fact.order, author))
      author = owner;
  }
  return author;
}

/** Words that a page or its views first showed. Below a bare list, what the entries share is only their template. */
function repeatedOf(memory: HostMemory, base: number, borrowed: Map<number, number>): number {
  const hasText = memory.recall(Fact.order, base) > 0 || hashText(memory.addresses.get(TEMPLATE) ?? '') === base;
  let repeated = 0;
  for (const [owner, count] of hasText ? borrowed : [])
    if (owner === base || memory.recall(Fact.base, owner) === base) repeated += count;
  return repeated;
}

type Way = Approach & Pick<Visit, 'offspring'>;

/** A page with a heading of its own and no new link is an article, whatever its address looks like. */
function looksLikeTrap(memory: HostMemory, { place, trail, offspring }: Way, clauses: Clause[]): boolean {
  if (place.dated) return true;
  const isNewHeading = (clause: Clause): boolean =>
    clause.role === Role.heading && clause.words > 0 && !firstShownBy(memory, clause, place);
  if (offspring.length === 0 && clauses.some(isNewHeading)) return false;
  return Boolean(place.repeats || trail?.looping) || isRecombined(memory, place);
}

/** Compares a page with all that its host has shown, and remembers nothing. */
export function weighContent(scene: Scene, way: Way, fingerprints: Fingerprints): Content {
  const { place, view } = way;
  const { memory, settings } = scene;
  const clauses = unpackClauses(fingerprints.clauses);
  const suspect = (): boolean => looksLikeTrap(memory, way, clauses);
  const mask = maskFor(scene, place, fingerprints, suspect);
  const ignored = mask ?? wideMaskFor(scene, place, fingerprints, suspect);
  const fresh = { all: 0, body: 0, headings: 0 };
  const borrowed = new Map<number, number>();
  let words = 0;
  for (const clause of clauses) {
    if (ignored?.has(clause.block)) continue;
    const owner = firstShownBy(memory, clause, place);
    const inBody = clause.role === Role.body || clause.role === Role.media;
    words += clause.words;
    if (owner === 0) {
      fresh.all += clause.words;
      if (clause.role === Role.heading) fresh.headings += clause.words;
      if (inBody) fresh.body += clause.words;
    } else if (inBody) borrowed.set(owner, (borrowed.get(owner) ?? 0) + clause.words);
  }
  const digest = digestOf(fingerprints, mask);
  const first = memory.recall(Fact.content, digest);
  const author = authorAmong(scene, borrowed, fingerprints.heading);
  const speaker = fresh.body >= settings.payingWords ? place.id : author || longestParagraph(fingerprints, ignored);
  return {
    fingerprints,
    clauses,
    fresh,
    repeated: view ? repeatedOf(memory, view.base, borrowed) : 0,
    words,
    digest,
    copyOf: first === place.id ? 0 : first,
    identity: mix(fingerprints.heading, speaker),
    author,
    masked: mask !== undefined,
  };
}

/** What is new becomes the page's own text. `base` is the page that it is a view of, or the page itself. */
export function rememberContent({ memory }: Scene, { place }: Approach, content: Content, base: number): void {
  const author = base === TEMPLATE ? TEMPLATE : place.id;
  for (const clause of content.clauses) {
    const owner = firstShownBy(memory, clause, place) || author;
    memory.clauses.set(clause.hash, owner);
    if (clause.echoless !== clause.hash && clause.words > 0 && !memory.clauses.get(clause.echoless))
      memory.clauses.set(clause.echoless, owner);
  }
  if (!content.copyOf || place.parameters.length > 0) memory.addresses.edit(place.id, () => place.key);
  if (content.copyOf) return;
  memory.note(Fact.content, content.digest, place.id);
  if (content.fresh.body === 0) return;
  if (author === TEMPLATE) memory.addresses.edit(TEMPLATE, () => place.key);
  if (base !== author) memory.note(Fact.base, author, base);
  memory.note(Fact.ownWords, mix(author, content.fingerprints.heading), content.fresh.body);
  memory.note(Fact.order, author, memory.count(Fact.pages, 0));
}

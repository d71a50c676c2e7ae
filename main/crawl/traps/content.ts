import { maskFor } from './copies/noise.ts';
import type { Fingerprints } from './fingerprints.ts';
import { mix } from './hash.ts';
import { Fact, type HostMemory } from './memory/host-memory.ts';
import { Role, unpackClauses, type Clause } from './page/clauses.ts';
import type { Approach, Content, Scene } from './scene.ts';

/** Stands as the author of what a root shows, which is mostly the site's template. */
export const TEMPLATE = 1;
const TELLING_PARAGRAPH = 8;

function firstShownBy({ clauses }: HostMemory, { hash, echoless }: Clause): number {
  return clauses.get(hash) || (echoless === hash ? 0 : clauses.get(echoless));
}

export function digestOf({ blocks }: Fingerprints, mask: ReadonlySet<number> | undefined): number {
  return blocks.reduce((digest, block, index) => (mask?.has(index) ? digest : mix(digest, block)), 0);
}

function longestParagraph({ bodyWords }: Fingerprints, mask: ReadonlySet<number> | undefined): number {
  return bodyWords.reduce(
    (best, words, index) => (words > (bodyWords[best] ?? 0) && !mask?.has(index) ? index : best),
    0,
  );
}

/** Compares a page with all that its host has shown, and remembers nothing. */
export function weighContent(scene: Scene, { place, view }: Approach, fingerprints: Fingerprints): Content {
  const { memory } = scene;
  const mask = maskFor(scene, place, fingerprints);
  const paragraph = longestParagraph(fingerprints, mask);
  const fresh = { all: 0, body: 0, headings: 0 };
  let repeated = 0;
  let words = 0;
  let author = 0;
  for (const clause of unpackClauses(fingerprints.clauses)) {
    if (mask?.has(clause.block)) continue;
    const owner = firstShownBy(memory, clause);
    words += clause.words;
    if (clause.block === paragraph && clause.role === Role.body) author = owner;
    if (owner === 0) {
      fresh.all += clause.words;
      if (clause.role === Role.heading) fresh.headings += clause.words;
      if (clause.role === Role.body || clause.role === Role.media) fresh.body += clause.words;
    } else if (owner === view?.base && clause.role === Role.body) repeated += clause.words;
  }
  const digest = digestOf(fingerprints, mask);
  const first = memory.recall(Fact.content, digest);
  const media = mask?.has(fingerprints.blocks.length - 1) ? 0 : fingerprints.media;
  return {
    fingerprints,
    fresh,
    repeated,
    words,
    digest,
    copyOf: first === place.id ? 0 : first,
    identity: mix(mix(fingerprints.heading, media), fingerprints.outline[paragraph] ?? 0),
    author: (fingerprints.bodyWords[paragraph] ?? 0) >= TELLING_PARAGRAPH ? author : 0,
    masked: mask !== undefined,
  };
}

/** What is new becomes the text of the page with the id `author`. */
export function rememberContent({ memory }: Scene, { place }: Approach, content: Content, author: number): void {
  for (const clause of unpackClauses(content.fingerprints.clauses)) {
    const owner = firstShownBy(memory, clause) || author;
    memory.clauses.set(clause.hash, owner);
    if (clause.echoless !== clause.hash && clause.words > 0 && !memory.clauses.get(clause.echoless))
      memory.clauses.set(clause.echoless, owner);
  }
  if (content.copyOf) return;
  memory.note(Fact.content, content.digest, place.id);
  if (!memory.recall(Fact.content, content.identity)) memory.note(Fact.content, content.identity, place.id);
  memory.originals.edit(place.id, () => place.key);
}

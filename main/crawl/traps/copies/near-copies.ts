import { LRUCache } from 'lru-cache';
import { forgiveTokens } from '../aliases/evidence.ts';
import { digestOf } from '../content.ts';
import type { Fingerprints } from '../features/fingerprints.ts';
import { mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Content, Scene, Visit } from '../scene.ts';
import type { Place } from '../url/place.ts';
import { isServedFromFile, maskFor, refetch, wideNoiseId } from './noise.ts';

/** So many pages of a pattern with one heading and mostly one text make it worth fetching one again. */
const LOOK_ALIKES = 3;
/** A quotation from a short list may come up twice running, so there is a second try. */
const REFETCH_AT = [2, 6];
const SHARED_WORDS = 15;
/** Pages with fewer words are too slight to be called copies of each other. */
const LEAST_WORDS = 5;
const MOST_REFETCHES = 12;
/** New text of up to this length may be a quotation or an advertisement. */
const SLIGHT_WORDS = 60;
const RECENT_BLOCKS = 200_000;

interface RecentPage {
  place: Place;
  fingerprints: Fingerprints;
}

/** It has the heading of the page that led to it, with no new word in it, and is that page's view or lies below it. */
function repeatsHeading({ memory }: Scene, { place, trail, view }: Visit, { fingerprints }: Content): boolean {
  if (!trail || !(view || place.key.startsWith(trail.from.key))) return false;
  return memory.recall(Fact.likeness, mix(trail.from.id, fingerprints.outline[0] ?? 0)) > 0;
}

/** Finds pages that are the same but for clocks, counters and whatever a second fetch shows to change by itself. */
export class NearCopies {
  /** Kept so that pages indexed before the noise was known can be looked at again. */
  private readonly recent = new LRUCache<number, RecentPage>({
    max: 256,
    maxSize: RECENT_BLOCKS,
    sizeCalculation: (page) => page.fingerprints.blocks.length,
  });

  /** The URL of the page that this one is a copy of. */
  observe(scene: Scene, visit: Visit, content: Content, recombined: boolean): string | undefined {
    const { place, view, observation } = visit;
    if (content.copyOf) return content.words >= LEAST_WORDS ? scene.memory.addresses.get(content.copyOf) : undefined;
    if (content.masked || !scene.settings.noise || isServedFromFile(observation.headers)) return undefined;
    this.recent.set(place.id, { place, fingerprints: content.fingerprints });
    if (!view && this.looksAlike(scene, place, content)) this.lookForNoise(scene, visit, content);
    else if (content.author || place.repeats || place.dated || recombined || repeatsHeading(scene, visit, content))
      this.lookForWideNoise(scene, visit, content);
    return undefined;
  }

  private looksAlike({ memory }: Scene, place: Place, { fingerprints, fresh, author }: Content): boolean {
    const shared = fingerprints.bodyWords.reduce((sum, words) => sum + words, 0) - fresh.body;
    const listsMore = fresh.all - fresh.body > fresh.body;
    if (shared < Math.max(SHARED_WORDS, fresh.body / 2) || listsMore || (fresh.all === 0 && author === 0)) return false;
    // The first of them shared nothing.
    const alike = 1 + memory.count(Fact.heading, mix(fingerprints.heading, place.patternId));
    return (
      alike >= LOOK_ALIKES &&
      !memory.recall(Fact.refetched, place.patternId) &&
      memory.recall(Fact.refetched, 0) < MOST_REFETCHES
    );
  }

  private lookForNoise(scene: Scene, visit: Visit, content: Content): void {
    const { place } = visit;
    refetch(scene, place.patternId, visit, content, (noise) => {
      scene.memory.count(Fact.refetched, 0);
      if (!noise) return;
      scene.memory.noises.edit(place.patternId, () => noise);
      scene.memory.noises.edit(wideNoiseId(place), () => noise);
      forgiveTokens(scene);
      this.review(scene, place.patternId);
    });
  }

  /** Where addresses vary so much that no pattern gathers evidence, the folder or script does. */
  private lookForWideNoise(scene: Scene, visit: Visit, content: Content): void {
    const { fresh, words } = content;
    const { memory, settings } = scene;
    const id = wideNoiseId(visit.place);
    const slight = fresh.all >= settings.payingWords && fresh.all <= Math.min(SLIGHT_WORDS, words / 2);
    if (!slight || fresh.headings > 0 || memory.noises.get(id)) return;
    if (!REFETCH_AT.includes(memory.count(Fact.slight, id))) return;
    refetch(scene, id, visit, content, (noise) => {
      if (!noise) return;
      memory.noises.edit(id, () => noise);
      forgiveTokens(scene);
    });
  }

  private review(scene: Scene, patternId: number): void {
    const { memory, outbox, settings } = scene;
    for (const { place, fingerprints } of [...this.recent.values()].reverse()) {
      if (place.patternId !== patternId) continue;
      const digest = digestOf(fingerprints, maskFor(scene, place, fingerprints));
      const original = memory.addresses.get(memory.recall(Fact.content, digest));
      if (original === undefined) memory.note(Fact.content, digest, place.id);
      else if (original !== place.key) {
        memory.note(Fact.paid, place.id, 0);
        if (settings.nearCopies) outbox.nearCopy(place.key, original);
      }
    }
  }
}

import type { TrapSettings } from '../../../shared/trap-settings.ts';
import type { Fingerprints } from './features/fingerprints.ts';
import type { HostMemory } from './memory/host-memory.ts';
import type { Judgement, Observation } from './model/boundary.ts';
import type { Outbox } from './outbox.ts';
import type { Clause } from './page/clauses.ts';
import type { Trail } from './trail.ts';
import type { Place } from './url/place.ts';
import type { View } from './views/view.ts';

/** What every detector works with. */
export interface Scene {
  memory: HostMemory;
  settings: TrapSettings;
  outbox: Outbox;
}

/** A URL and the way to it. */
export interface Approach {
  place: Place;
  /** The page that led here. Null for a root, a sitemap's entry and a link from another host. */
  trail: Trail | null;
  view: View | null;
}

/** What a page shows once its changing parts are set aside. */
export interface Content {
  fingerprints: Fingerprints;
  clauses: Clause[];
  /** Words that the host had not shown before; a new image counts as several. */
  fresh: { all: number; body: number; headings: number };
  /** Words that were first shown by the page that this one is a view of. */
  repeated: number;
  words: number;
  /** A hash of every block. */
  digest: number;
  /** The id of an earlier page with that digest, or 0. */
  copyOf: number;
  /** A hash of the heading and of whose text it shows, which survives a change of surroundings. */
  identity: number;
  /** The id of an earlier page whose heading and own text it shows again, or 0. */
  author: number;
  /** A noise mask was applied. */
  masked: boolean;
}

/** An ended request, as the detectors see it. */
export interface Visit extends Approach {
  observation: Observation;
  content: Content | null;
  /** New links within the host. */
  offspring: Place[];
}

export type Hold = Extract<Judgement, { hold: true }>;

/** A hold, and the record whose `passes` can let a sample through it. */
export interface Objection {
  hold: Hold;
  gate?: { passes: number };
}

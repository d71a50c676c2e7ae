import { REST } from '../../../url/pattern.ts';
import { routeOf } from '../../../url/shapes.ts';
import { hashText, mix } from '../hash.ts';
import { pathOf, type Place } from '../url/place.ts';

const FOLDER_LEVELS = 3;
export const Level = { host: 0, script: FOLDER_LEVELS + 1, pattern: FOLDER_LEVELS + 2 } as const;

/** Pages that lead to one another within a host, a folder, a script or a pattern. */
export interface Space {
  stage: 'watched' | 'generated' | 'cleared';
  entry: string | null;
  dossier: number;
  fetched: number;
  /** Among the latest of them: how many there are, paid, had new links within the space, and paid only thinly; and those links. */
  window: { fetched: number; paid: number; fertile: number; thin: number; links: number };
  /** Fetches for which it has grown without a break. */
  growing: number;
  /** The first few different things directly below it. */
  branches: number[];
  /** The latest pages that had new links, each from another branch. */
  samples: string[];
  /** The ways that links took from its made-up pages, a bit for each. */
  ways: number;
  /** Of a generator behind a script: the hashes of the tokens that all its addresses have. */
  fixed?: number[];
}

const cache = new WeakMap<Place, number[]>();

function listSpaces(place: Place): number[] {
  const { host, segments, parameters, pattern, patternId } = place;
  const path = pathOf(place);
  const routed = routeOf(place) !== undefined;
  // A route of one name is a section's own page.
  const isFolder = routed
    ? path.length === 1 || place.key.endsWith('/')
    : segments.at(-1) === '' && parameters.length === 0;
  const folders = isFolder ? path : path.slice(0, -1);
  const prefixes = Array.from({ length: FOLDER_LEVELS + 1 }, (_, level) =>
    level > folders.length ? 0 : hashText([host, ...folders.slice(0, level).map(({ shape }) => shape), REST].join('/')),
  );
  const named = pattern.slice(pattern.indexOf('?') + 1).split('&');
  const router = parameters.map(([name, value]) => `${name}=${value}`).find((pair) => named.includes(pair));
  const isRouter =
    router !== undefined && parameters.length > 1 && segments.length === 1 && /^$|\./.test(segments[0] ?? '');
  const script = parameters.length > 0 && !routed ? hashText(`${pattern.split('?')[0]}?${isRouter ? router : ''}`) : 0;
  return [...prefixes, script, patternId];
}

/** The ids of the spaces that a URL lies in, by level, widest first; 0 where it has none at that level. */
export function spacesOf(place: Place): number[] {
  const spaces = cache.get(place) ?? listSpaces(place);
  cache.set(place, spaces);
  return spaces;
}

/** The widest space below the host that a URL lies in. */
export function sectionOf(place: Place): number {
  const spaces = spacesOf(place);
  return spaces[1] || spaces[Level.script] || (spaces[Level.host] ?? 0);
}

/** Stands for a path and the names of its parameters, whatever their values. */
export function formOf({ tokens }: Place): number {
  return tokens.reduce((form, { inPath, hash, slot }) => mix(form, inPath ? hash : hashText(slot)), 0);
}

/** A bit for each level at which two URLs lie in the same space. */
export function sharedLevels(first: Place, second: Place): number {
  const others = spacesOf(second);
  return spacesOf(first).reduce((bits, id, level) => (id && id === others[level] ? bits | (1 << level) : bits), 0);
}

/** The thing directly below a space that a URL lies in, or is; 0 for a folder's own page. */
export function branchOf(place: Place, level: number): number {
  if (level >= Level.script) return level === Level.script ? place.patternId : place.id;
  return pathOf(place)[level]?.hash ?? 0;
}

/** A link leads to another branch of a space, or stays in its own, going deeper or not. */
export const Way = { across: 1, along: 2, deeper: 4 } as const;

export function wayOf(from: Place, to: Place, level: number): number {
  if (branchOf(from, level) !== branchOf(to, level)) return Way.across;
  return pathOf(to).length > pathOf(from).length ? Way.deeper : Way.along;
}

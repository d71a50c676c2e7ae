// A space is a set of URLs that share a host, a leading folder, a script or a pattern. A URL lies in one of each level.
import { REST } from '../../../url/pattern.ts';
import { routeOf } from '../../../url/shapes.ts';
import { hashText, mix } from './hash.ts';
import { pathOf, type UrlFeatures } from './url.ts';

/** Deeper folders are too small to gather evidence of their own; their patterns do that. */
const FOLDER_LEVELS = 3;
export const Level = { host: 0, script: FOLDER_LEVELS + 1, pattern: FOLDER_LEVELS + 2 } as const;

/** The parameter that names a section behind the host's one script, as `mod=news` does in `/?mod=news&k=7`. */
function routerOf({ segments, parameters, pattern }: UrlFeatures): string {
  if (parameters.length < 2 || segments.length > 1 || !/^$|\./.test(segments[0] ?? '')) return '';
  const named = pattern.slice(pattern.indexOf('?') + 1).split('&');
  return parameters.map(([name, value]) => `${name}=${value}`).find((pair) => named.includes(pair)) ?? '';
}

function listSpaces(url: UrlFeatures): number[] {
  const { host, segments, parameters, pattern, patternId } = url;
  const path = pathOf(url);
  const routed = routeOf(url) !== undefined;
  // `index.php?route=/news` is the front page of the folder `/news/`.
  const isFolder = routed
    ? path.length === 1 || url.key.endsWith('/')
    : segments.at(-1) === '' && parameters.length === 0;
  const folders = isFolder ? path : path.slice(0, -1);
  const spaces: number[] = [];
  for (let level = 0, prefix = host; level <= FOLDER_LEVELS; prefix += `/${folders[level++]?.shape}`)
    spaces.push(level > folders.length ? 0 : hashText(`${prefix}/${REST}`));
  spaces.push(parameters.length > 0 && !routed ? hashText(`${pattern.split('?')[0]}?${routerOf(url)}`) : 0, patternId);
  return spaces;
}

/** The ids of the spaces that a URL lies in, by level, widest first; 0 where it has none at that level. */
export const spacesOf = (url: UrlFeatures): number[] => (url.spaces ??= listSpaces(url));

/** The widest space below the host that a URL lies in: its first folder, or else its script. */
export function sectionOf(url: UrlFeatures): number {
  const spaces = spacesOf(url);
  return spaces[1] || spaces[Level.script] || (spaces[Level.host] ?? 0);
}

/** A hash of a path and the names of its parameters, whatever their values. */
export const formOf = ({ tokens }: UrlFeatures): number =>
  tokens.reduce((form, { inPath, hash, slot }) => mix(form, inPath ? hash : hashText(slot)), 0);

/** A number however it is written: with a sign or decimals, or in hexadecimal. */
const NUMERAL = /(?<![a-z])[a-f.-]*(?:\{(?:n|id)\}[a-f.-]*)+(?![a-z])|\{any\}/gi;

/** The same for the patterns that differ only in how a number is written, as `{n}`, `{n}.{n}` and `{n}a{n}f` do. */
export const familyOf = (url: UrlFeatures): number => (url.family ??= hashText(url.pattern.replace(NUMERAL, '{n}')));

/** A bit for each level at which two URLs lie in the same space. */
export function sharedLevels(first: UrlFeatures, second: UrlFeatures): number {
  const others = spacesOf(second);
  return spacesOf(first).reduce((bits, id, level) => (id && id === others[level] ? bits | (1 << level) : bits), 0);
}

/** The folder or page directly below a space that a URL belongs to; 0 for the space's own front page. */
export function branchOf(url: UrlFeatures, level: number): number {
  if (level >= Level.script) return level === Level.script ? url.patternId : url.id;
  return pathOf(url)[level]?.hash ?? 0;
}

/** A link leads to another branch of a space, or stays in its own, going deeper or not. */
export const Direction = { across: 1, along: 2, deeper: 4 } as const;

export function directionOf(from: UrlFeatures, to: UrlFeatures, level: number): number {
  if (branchOf(from, level) !== branchOf(to, level)) return Direction.across;
  return pathOf(to).length > pathOf(from).length ? Direction.deeper : Direction.along;
}

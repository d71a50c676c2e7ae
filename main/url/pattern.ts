import { shapeOf, splitQuery, splitUrl, type SplitUrl } from './shapes.ts';
import { matchesPieces } from './wildcard.ts';

export interface Pattern {
  matches(key: string): boolean;
}

/** The rest of the path with any query; in a query, any further parameters. */
export const REST = '{...}';
/** The rest of the path with any query, provided that the path names one folder twice. */
export const REPEATS = '{repeats}';

export const PLACEHOLDER = /\{(?:n|n>\d+|date|id|name|any|repeats|\.\.\.)\}/;
const WILDCARD = /\{(?:name|any)\}/;
const HOST = /^(?:\{any\}|(?:\{any\}\.)?(?:[^\s/:?*{}[\]]+|\[[\da-f:.]+\])(?::\d+)?)$/i;

function fits(template: string, text: string): boolean {
  if (!template.includes('{')) return template === text || template === shapeOf(text);
  const bound = /^([^{]*)\{n>(\d+)\}([^{]*)$/.exec(template);
  if (bound) {
    const [, before = '', min, after = ''] = bound;
    const digits = text.slice(before.length, text.length - after.length);
    return matchesPieces(text, [before, after]) && /^\d+$/.test(digits) && Number(digits) > Number(min);
  }
  const pieces = template.split(WILDCARD);
  if (matchesPieces(text, pieces) || matchesPieces(shapeOf(text), pieces)) return true;
  // A parameter's value may be a path, as in `?route=/post/7`, and each segment then has a shape of its own.
  return text.includes('/') && matchesPieces(text.split('/').map(shapeOf).join('/'), pieces);
}

function fitsPath(templates: string[], segments: string[]): boolean {
  const last = templates.at(-1);
  const open = last === REST || last === REPEATS;
  const fixed = open ? templates.slice(0, -1) : templates;
  if (open ? segments.length <= fixed.length : segments.length !== fixed.length) return false;
  if (last === REPEATS && new Set(segments).size === segments.length) return false;
  return fixed.every((template, index) => fits(template, segments[index] ?? ''));
}

/** Parameters may come in any order, and more than once. */
function fitsQuery(templates: SplitUrl['parameters'], parameters: SplitUrl['parameters']): boolean {
  const named = templates.filter(([name]) => name !== REST);
  const pairs = (template: (typeof named)[number], [name, value]: (typeof named)[number]): boolean =>
    fits(template[0], name) && fits(template[1] ?? '', value ?? '');
  if (!named.every((template) => parameters.some((parameter) => pairs(template, parameter)))) return false;
  if (named.length < templates.length) return parameters.length > 0;
  return parameters.every((parameter) => named.some((template) => pairs(template, parameter)));
}

/** Parses a pattern such as `example.org/events/{date}`. Undefined without a host and a placeholder. */
export function parsePattern(text: string): Pattern | undefined {
  if (!PLACEHOLDER.test(text) || /^(?:re|exact|param):(?!\d+\/)/i.test(text)) return undefined;
  const bare = text.replace(/^https?:\/\//i, '');
  const slash = bare.indexOf('/');
  const host = bare.slice(0, slash).toLowerCase();
  if (slash < 0 || !HOST.test(host)) return undefined;
  const mark = bare.indexOf('?');
  const path = bare.slice(slash + 1, mark < 0 ? undefined : mark).split('/');
  const anyQuery = mark < 0 && (path.at(-1) === REST || path.at(-1) === REPEATS);
  const query = mark < 0 ? [] : splitQuery(bare.slice(mark + 1));
  // Release 0.1.0 took semicolons for part of a value, and the rules that it saved must go on matching.
  const wholeQuery = mark < 0 ? [] : splitQuery(bare.slice(mark + 1), '&');
  const fitsWhole = (key: string): boolean =>
    key.includes(';') && key.includes('?') && fitsQuery(wholeQuery, splitQuery(key.slice(key.indexOf('?') + 1), '&'));
  const hostPieces = host.split(WILDCARD);
  return {
    matches(key) {
      const url = splitUrl(key);
      if (!matchesPieces(url.host, hostPieces)) return false;
      return fitsPath(path, url.segments) && (anyQuery || fitsQuery(query, url.parameters) || fitsWhole(key));
    },
  };
}

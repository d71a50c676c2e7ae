import { shapeOf, splitQuery, splitUrl, type SplitUrl } from './shapes.ts';

export interface Pattern {
  matches(key: string): boolean;
}

/** The rest of the path with any query; in a query, any further parameters. */
export const REST = '{...}';
/** The rest of the path with any query, provided that the path names one folder twice. */
export const REPEATS = '{repeats}';

const PLACEHOLDER = /\{(?:n|n>\d+|date|id|name|any|repeats|\.\.\.)\}/;
const WILDCARD = /\{(?:name|any)\}/;
const HOST = /^(?:\{any\}|(?:\{any\}\.)?(?:[^\s/:?*{}[\]]+|\[[\da-f:.]+\])(?::\d+)?)$/i;

/** Taking each literal at its first occurrence never needs a step back. */
function fitsLiterals(literals: string[], text: string): boolean {
  const [first = '', ...others] = literals;
  const last = others.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const literal of others) {
    const found = text.indexOf(literal, position);
    if (found < 0) return false;
    position = found + literal.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

function fits(template: string, text: string): boolean {
  if (!template.includes('{')) return template === text || template === shapeOf(text);
  const bound = /^([^{]*)\{n>(\d+)\}([^{]*)$/.exec(template);
  if (bound) {
    const [, before = '', least, after = ''] = bound;
    const digits = text.slice(before.length, text.length - after.length);
    return fitsLiterals([before, after], text) && /^\d+$/.test(digits) && Number(digits) > Number(least);
  }
  const literals = template.split(WILDCARD);
  if (fitsLiterals(literals, text) || fitsLiterals(literals, shapeOf(text))) return true;
  // A route's segments have a shape each.
  return text.includes('/') && fitsLiterals(literals, text.split('/').map(shapeOf).join('/'));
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

/** Reads a pattern as the app shows it. Any text without a placeholder is a rule of another form. */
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
  const hostLiterals = host.split(WILDCARD);
  return {
    matches(key) {
      const url = splitUrl(key);
      return (
        fitsLiterals(hostLiterals, url.host) &&
        fitsPath(path, url.segments) &&
        (anyQuery || fitsQuery(query, url.parameters))
      );
    },
  };
}

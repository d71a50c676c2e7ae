// A place names a part of a page in a way that holds on all pages of a template.
import type { Tag } from '../../page/html/tag.ts';

const MAX_NAME_CHARS = 40;
const MAX_STEPS = 6;
const NAMED_BY_TAG = new Set('header footer nav aside main article ul ol dl table blockquote time'.split(' '));
/** These differ from row to row, or from page to page. */
const STATE_CLASS = /(?:^|[-_])(?:odd|even|alt|first|last|active|current|selected|on|open|new|hot|clearfix)(?:$|[-_])/i;

/** A name with a digit, such as `post-12`, is one page's. */
const isSteady = (name: string): boolean => name.length <= MAX_NAME_CHARS && /^[\p{L}_][\p{L}_-]*$/u.test(name);

/** `div#main`, `span.date`, or the bare name. */
export function stepOf({ kind: { name }, id, className }: Tag): string {
  if (name === 'html' || name === 'body') return name;
  if (isSteady(id)) return `${name}#${id}`;
  const steady = className.split(/\s+/).find((one) => isSteady(one) && !STATE_CLASS.test(one));
  return steady ? `${name}.${steady}` : name;
}

/** A cell is named by its heading, or else by its column. */
export function cellStep(heading: string | undefined, column: number): string {
  const name = heading?.replace(/[^\p{L}]+/gu, '_').replace(/^_|_$/g, '');
  return name ? `td[${name.slice(0, MAX_NAME_CHARS)}]` : `td:${column + 1}`;
}

/** Whether the site gave the last step of this place a name. */
export const isNamed = (place: string): boolean => /[#.[][^>]*$/.test(place);

/** Bare `div`s come and go with a page's content, so a place keeps only the steps that say something. */
export const saysSomething = (step: string): boolean => /[#.[:]/.test(step) || NAMED_BY_TAG.has(step);

export const placeOf = (steps: string[]): string => steps.slice(-MAX_STEPS).join('>');

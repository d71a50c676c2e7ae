import type { Declarations } from '../css/rules.ts';
import type { TextRun } from '../page.ts';
import { BLACK, lookAlike, parseColour, WHITE, type Colour } from './colours.ts';
import type { StyleSheet } from './style-sheet.ts';
import type { Tag } from './tag.ts';

/** The part of CSS that decides whether text can be seen. A colour is null where it cannot be known. */
export interface ComputedStyle {
  collapsed: boolean;
  outOfSight: boolean;
  tiny: boolean;
  colour: Colour | 'transparent' | null;
  background: Colour | null;
}

export const DEFAULT_STYLE: ComputedStyle = {
  collapsed: false,
  outOfSight: false,
  tiny: false,
  colour: BLACK,
  background: WHITE,
};

const FOR_SCREEN_READERS =
  /(?:^|\s)(?:sr-only|visually-?hidden|screen-?reader[\w-]{0,12}|skip[\w-]{0,20}|a11y|blind|sound_only)(?:\s|$)/i;
const OFFSETS = ['left', 'right', 'top'];
const MARGINS = ['margin-left', 'margin-top', 'text-indent'];
const PIXELS_PER_UNIT: Partial<Record<string, number>> = { '': 1, px: 1, pt: 4 / 3, em: 16, rem: 16, '%': 0.16 };
const MIN_OFF_SCREEN_PIXELS = 900;
const MAX_TINY_PIXELS = 3;
const MAX_FAINT_OPACITY = 0.05;

/** Returns `parent` itself where the element changes nothing, as most do. */
export function computeStyle(
  tag: Tag,
  css: Declarations | null,
  parent: ComputedStyle,
  sheet: StyleSheet,
): ComputedStyle {
  const inherited = inheritedBy(tag, parent, sheet);
  const forScreenReaders = tag.className !== '' && FOR_SCREEN_READERS.test(tag.className);
  if (!css) return forScreenReaders ? { ...inherited, collapsed: true } : inherited;

  // A page that hides its whole `body` shows it again by script, once it has loaded.
  const isRoot = tag.kind.name === 'body' || tag.kind.name === 'html';
  const isClipped = forScreenReaders || isClippedAway(css);
  const fontSize = css['font-size'];
  const background =
    css.background === undefined || css.background === 'none' ? 'transparent' : parseColour(css.background);
  const colour = css.color === undefined || css.color === 'inherit' ? inherited.colour : parseColour(css.color);
  return {
    collapsed: inherited.collapsed || (!isRoot && (isClipped || isCollapsed(css))),
    outOfSight: inherited.outOfSight || (!isRoot && !isClipped && (isOffScreen(css) || isFadedOut(css))),
    tiny: fontSize === undefined ? inherited.tiny : !isRoot && !isClipped && pixels(fontSize) <= MAX_TINY_PIXELS,
    // White letters with a shadow, or transparent ones over a picture, can still be read.
    colour: css['text-shadow'] || (colour === 'transparent' && !background) ? null : colour,
    background: background === 'transparent' ? inherited.background : background,
  };
}

export function hiddenBy({ collapsed, outOfSight, tiny, colour, background }: ComputedStyle): TextRun['hidden'] {
  const blendsIn =
    colour === 'transparent' || (colour !== null && background !== null && lookAlike(colour, background));
  if (outOfSight || tiny || blendsIn) return 'concealed';
  return collapsed && 'collapsed';
}

function inheritedBy(tag: Tag, parent: ComputedStyle, sheet: StyleSheet): ComputedStyle {
  if (sheet.incomplete && mayBeStyled(tag)) return withUnknownColours(parent);
  // Browsers give a link its own colour, whatever its parent's.
  return tag.kind.name === 'a' && parent.colour ? { ...parent, colour: null } : parent;
}

function mayBeStyled({ kind, className, id }: Tag): boolean {
  return className !== '' || id !== '' || (kind.block && kind.name !== 'p' && kind.name !== 'div');
}

function withUnknownColours(style: ComputedStyle): ComputedStyle {
  return style.colour || style.background || style.tiny
    ? { ...style, colour: null, background: null, tiny: false }
    : style;
}

export function declarationsOf(tag: Tag, sheet: StyleSheet): Declarations | null {
  const presentation = tag.hasOtherAttributes ? presentationOf(tag) : null;
  const fromSheet = sheet.declarationsFor(tag);
  if (!presentation && !tag.style) return fromSheet;
  return { ...presentation, ...fromSheet, ...(tag.style ? sheet.parseAttribute(tag.style) : null) };
}

/** The styles that `hidden`, `bgcolor`, `<font color>` and the like stand for. */
function presentationOf(tag: Tag): Declarations | null {
  const { name } = tag.kind;
  if (tag.get('hidden') !== undefined) return { display: 'none' };
  if (name !== 'font' && name !== 'body' && !tag.kind.tablePart) return null;
  const color = tag.keyword(name === 'body' ? 'text' : 'color');
  const background = tag.get('background') ? 'image' : tag.keyword('bgcolor');
  return { ...(color && { color }), ...(background && { background }) };
}

/** NaN where the value is no plain length, so that every comparison fails. */
function pixels(value: string | undefined): number {
  if (value === undefined) return NaN;
  const [, number, unit = ''] = /^(-?[\d.]+)([a-z%]*)(?:\/|$)/.exec(value) ?? [];
  return Number(number) * (PIXELS_PER_UNIT[unit] ?? NaN);
}

function isCollapsed(css: Declarations): boolean {
  const isFlat = pixels(css.height) === 0 || pixels(css['max-height']) === 0 || pixels(css.width) === 0;
  return css.display === 'none' || css.visibility === 'hidden' || (isFlat && css.overflow === 'hidden');
}

/** The usual recipes for text that is meant for screen readers. */
function isClippedAway(css: Declarations): boolean {
  const isDot = pixels(css.width) === 1 && pixels(css.height) === 1 && css.overflow === 'hidden';
  return isDot || /^rect\((?:[\s,]*[01](?:px)?){4}\s*\)/.test(css.clip ?? '') || css['clip-path'] === 'inset(50%)';
}

function isOffScreen(css: Declarations): boolean {
  const isFar = (property: string): boolean => pixels(css[property]) <= -MIN_OFF_SCREEN_PIXELS;
  return MARGINS.some(isFar) || (css.position !== undefined && css.position !== 'static' && OFFSETS.some(isFar));
}

/** Text that is about to fade in is not hidden. */
function isFadedOut(css: Declarations): boolean {
  const isAnimated = css.transition || css.animation || css.transform;
  return !isAnimated && parseFloat(css.opacity ?? '') <= MAX_FAINT_OPACITY;
}

import type { TextRun } from '../page.ts';
import { BLACK, lookAlike, parseColour, WHITE, type Colour } from './colours.ts';
import { parseDeclarations, type Declarations, type StyleSheet } from './style-sheet.ts';
import type { Tag } from './tag.ts';

/** What an element's text inherits. A colour is null where it cannot be known. */
export interface Look {
  collapsed: boolean;
  outOfSight: boolean;
  tiny: boolean;
  colour: Colour | 'transparent' | null;
  background: Colour | null;
}

export const PLAIN_LOOK: Look = { collapsed: false, outOfSight: false, tiny: false, colour: BLACK, background: WHITE };

const FOR_SCREEN_READERS =
  /(?:^|\s)(?:sr-only|visually-?hidden|screen-?reader[\w-]{0,12}|skip[\w-]{0,20}|a11y|blind|sound_only)(?:\s|$)/i;
const OFFSETS = ['left', 'right', 'top'];
const MARGINS = ['margin-left', 'margin-top', 'text-indent'];
const PIXELS_A_UNIT: Partial<Record<string, number>> = { '': 1, px: 1, pt: 4 / 3, em: 16, rem: 16, '%': 0.16 };
const OFF_SCREEN_PIXELS = 900;
const MAX_TINY_PIXELS = 3;
const MAX_FAINT_OPACITY = 0.05;

/** Returns `parent` itself where the element changes nothing, as most do. */
export function lookOf(tag: Tag, parent: Look, sheet: StyleSheet): Look {
  const inherited = inheritedBy(tag, parent, sheet);
  const style = styleOf(tag, sheet);
  const forScreenReaders = tag.className !== '' && FOR_SCREEN_READERS.test(tag.className);
  if (!style) return forScreenReaders ? { ...inherited, collapsed: true } : inherited;

  // A page that hides its whole body shows it again by script.
  const isRoot = tag.kind.name === 'body' || tag.kind.name === 'html';
  const isClipped = forScreenReaders || isClippedAway(style);
  const fontSize = style['font-size'];
  const background =
    style.background === undefined || style.background === 'none' ? 'transparent' : parseColour(style.background);
  const colour = style.color === undefined || style.color === 'inherit' ? inherited.colour : parseColour(style.color);
  return {
    collapsed: inherited.collapsed || (!isRoot && (isClipped || isFolded(style))),
    outOfSight: inherited.outOfSight || (!isRoot && !isClipped && (isOffScreen(style) || isFadedOut(style))),
    tiny: fontSize === undefined ? inherited.tiny : !isRoot && !isClipped && pixels(fontSize) <= MAX_TINY_PIXELS,
    // A shadow or a picture can show through clear letters.
    colour: style['text-shadow'] || (colour === 'transparent' && !background) ? null : colour,
    background: background === 'transparent' ? inherited.background : background,
  };
}

export function hiddenBy({ collapsed, outOfSight, tiny, colour, background }: Look): TextRun['hidden'] {
  const blendsIn =
    colour === 'transparent' || (colour !== null && background !== null && lookAlike(colour, background));
  if (outOfSight || tiny || blendsIn) return 'concealed';
  return collapsed && 'collapsed';
}

function inheritedBy(tag: Tag, parent: Look, sheet: StyleSheet): Look {
  if (sheet.incomplete && mayBeStyled(tag)) return forgetPaint(parent);
  // A link has a colour of its own.
  return tag.kind.name === 'a' && parent.colour ? { ...parent, colour: null } : parent;
}

function mayBeStyled({ kind, className, id }: Tag): boolean {
  return className !== '' || id !== '' || (kind.block && kind.name !== 'p' && kind.name !== 'div');
}

function forgetPaint(look: Look): Look {
  return look.colour || look.background || look.tiny ? { ...look, colour: null, background: null, tiny: false } : look;
}

function styleOf(tag: Tag, sheet: StyleSheet): Declarations | null {
  const old = tag.hasOthers ? presentationOf(tag) : null;
  const ruled = sheet.declarationsFor(tag);
  if (!old && !tag.style) return ruled;
  return { ...old, ...ruled, ...(tag.style ? parseDeclarations(tag.style) : null) };
}

/** What attributes other than `style` say. */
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
  return Number(number) * (PIXELS_A_UNIT[unit] ?? NaN);
}

function isFolded(style: Declarations): boolean {
  const isFlat = pixels(style.height) === 0 || pixels(style['max-height']) === 0 || pixels(style.width) === 0;
  return style.display === 'none' || style.visibility === 'hidden' || (isFlat && style.overflow === 'hidden');
}

/** The usual recipes for text that is meant for screen readers. */
function isClippedAway(style: Declarations): boolean {
  const isDot = pixels(style.width) === 1 && pixels(style.height) === 1 && style.overflow === 'hidden';
  return isDot || /^rect\((?:[\s,]*[01](?:px)?){4}\s*\)/.test(style.clip ?? '') || style['clip-path'] === 'inset(50%)';
}

function isOffScreen(style: Declarations): boolean {
  const isFar = (property: string): boolean => pixels(style[property]) <= -OFF_SCREEN_PIXELS;
  return MARGINS.some(isFar) || (style.position !== undefined && style.position !== 'static' && OFFSETS.some(isFar));
}

/** Text that is about to fade in is not hidden. */
function isFadedOut(style: Declarations): boolean {
  return (
    parseFloat(style.opacity ?? '') <= MAX_FAINT_OPACITY && !style.transition && !style.animation && !style.transform
  );
}

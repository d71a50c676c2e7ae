// A slot is where an edit stands, told so that the same spot on another page, or in another visit, gets the same number.
import { hash } from 'node:crypto';
import { hostnameOf } from '../../url/canonical.ts';
import { placeOfEdit, type Edit } from '../diff/edits.ts';
import { likeness, type LinePair, type PlacedLine } from '../diff/line-diff.ts';
import { isNamed } from '../text/places.ts';
import { countIn, textOf, wordsOf } from '../text/tokens.ts';
import { partsOfAddress } from '../twins.ts';

/** A line that keeps more of its words was edited, and so is never taken for a random quotation. */
const MAX_REWRITE_LIKENESS = 0.75;
/** A count that our own request moves rises by about one. Anything else may as well fall. */
const MAX_COUNTER_STEP = 10;

export interface Slot {
  id: number;
  /** Two different witnesses make it hold for the whole host. */
  witness: number;
  /** It leaves out some of the words around the edit, so it may fit a second edit of the page by chance. */
  isLoose?: boolean;
  /** It is about a line that is replaced as a whole. */
  isRewrite?: boolean;
}

/** 48 bits, which both databases and JavaScript hold exactly. */
const idOf = (...parts: (string | number)[]): number => parseInt(hash('md5', parts.join('\n')).slice(0, 12), 16);

/** `/board/#`, for the places that have no name to tell their template by. */
const sectionOf = (key: string): string =>
  key
    .replace(/[?;].*|\/page\/\d+\/?$/, '')
    .replace(/\d+/g, '#')
    .replace(/\/$/, '');

/** Null unless it is a whole number that has risen. */
export function riseOf({ before, after }: Pick<Edit, 'before' | 'after'>): number | null {
  const [old, now] = [countIn(before), countIn(after)];
  return old !== null && now !== null && now > old ? now - old : null;
}

const isOpaque = (part: string): boolean => /(?:^|=)(?=[\w-]*\d)[\w-]{8,}$|=[\w-]{16,}$/.test(part);

/** The same for an address under any session id. */
export const withoutSession = (key: string): string =>
  partsOfAddress(key)
    .filter((part) => !(part.includes('=') && isOpaque(part)))
    .join(' ');

/** What two addresses differ in, if that is only values such as a session id or a time stamp: `sid=`. */
export function opaqueDifference({ before, after }: Edit): string | undefined {
  if (!before.includes('//') || !after.includes('//')) return undefined;
  const [olds, news] = [partsOfAddress(before), partsOfAddress(after)];
  const differing = [...olds.filter((part) => !news.includes(part)), ...news.filter((part) => !olds.includes(part))];
  if (differing.length === 0 || !differing.every(isOpaque)) return undefined;
  const names = differing.map((part) => (part.includes('=') ? part.replace(/=.*/, '=') : `/${part.length}`));
  return [...new Set(names)].sort().join();
}

/** Signs alone, as in a captcha that is drawn in text, have no words that could be alike. */
const isDrawing = (line: PlacedLine): boolean => /^[^\p{L}\p{N}]{20,}$/u.test(textOf(line));

function rewriteSlots(line: PlacedLine, key: string, kind: string): Slot[] {
  const { place, above, below, fillsPlace } = line;
  const start = wordsOf(textOf(line)).slice(0, 2).join(' ');
  const clues = [`after ${above}`, `before ${below}`, ...(start && kind === 'text' ? [`starts ${start}`] : [])];
  if (
    fillsPlace &&
    /[#.[]/.test(
      place
        .split('>')
        .slice(line.item ? -3 : -1)
        .join(),
    )
  )
    clues.push('all');
  return clues.map((clue) => ({
    id: idOf(hostnameOf(key), place, kind, clue),
    witness: idOf(key),
    isRewrite: kind === 'text',
  }));
}

function labelSlots(edit: Edit, key: string, kind: string): Slot[] {
  const { line, piece, left, right } = edit;
  const place = placeOfEdit(edit);
  const scope = [hostnameOf(key), place, kind];
  const isAlone = [edit.before, edit.after].includes(piece.text.trim());
  if (line.item && isAlone && piece.part)
    return [{ id: idOf(...scope, isNamed(place) ? '' : sectionOf(key)), witness: idOf(line.item.link) }];
  const exact = idOf(...scope, left, right, left || right ? '' : line.above);
  const loose = [
    left && `left ${left}`,
    right && `right ${right}`,
    isAlone && isNamed(place) && !place.includes('[') && 'alone',
  ];
  return [
    { id: exact, witness: idOf(key) },
    ...loose.flatMap((clue) => (clue ? { id: idOf(...scope, clue), witness: exact, isLoose: true } : [])),
  ];
}

/** The slots that would explain this edit of the page at `key`. */
export function slotsOf(edit: Edit, { before, after }: Omit<LinePair, 'hunk'>, key: string): Slot[] {
  const isRewrite = !before || !after || isDrawing(before) || likeness(before, after) <= MAX_REWRITE_LIKENESS;
  const slots = isRewrite ? rewriteSlots(edit.line, key, 'text') : [];
  if (edit.kind === 'line') return slots;
  if (edit.kind !== 'address') {
    const kind = edit.kind === 'words' ? 'words' : riseOf(edit) ? 'rise' : 'value';
    return [...slots, ...labelSlots(edit, key, kind)];
  }
  const token = opaqueDifference(edit);
  if (token?.includes('=')) return [...slots, { id: idOf(hostnameOf(key), token), witness: idOf(key) }];
  // "Random page" keeps its text, and a banner has none.
  const label = edit.piece.media === edit.after ? 'media' : `link ${edit.piece.text}`;
  return [...slots, ...rewriteSlots(edit.line, key, label)];
}

/** The slots that this edit shows to be noise, given that it came about between two fetches in one visit. */
export function provenSlots(edit: Edit, pair: Omit<LinePair, 'hunk'>, key: string): Slot[] {
  const slots = slotsOf(edit, pair, key);
  const isCounter = (riseOf(edit) ?? Infinity) <= MAX_COUNTER_STEP;
  if (isCounter || (edit.kind !== 'value' && edit.kind !== 'words')) return slots;
  return [...slots, ...['rise', 'value'].flatMap((kind) => labelSlots(edit, key, kind))];
}

/** For a file without text: that its bytes differ, or that its size does too. */
export const fileSlot = (key: string, differs: 'bytes' | 'size'): Slot => ({
  id: idOf(sectionOf(key), differs),
  witness: idOf(key),
});

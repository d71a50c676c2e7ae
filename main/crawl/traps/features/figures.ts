// Figures are content: measurements, prices, results. Only what is known to be none is left out.
import { withoutIds } from '../../../url/shapes.ts';
import { hashText, mix } from './hash.ts';
import { withoutCounters } from './volatile.ts';
import { calendarWords, splitWords } from './words.ts';

/** A page with this many times of day is a timetable, and does not just show a clock. */
const MIN_TIMETABLE_TIMES = 6;
/** Bounds the work on a long table. Its first figures already show whether it is new. */
const MAX_FIGURES = 400;
/** A run of figures without words between them is cut into rows of this many. */
const MAX_ROW_BLOCKS = 6;

/** Not the digits within a word or a hash, but those before a unit: `12kg`. */
const FIGURE = /(?<![a-z\d])\d+(?:[.,:]\d+)*(?![a-z]*\d)/gi;
const DATE =
  /(?:19|2\d)\d\d[-./](?:1[0-2]|0?\d)(?:[-./]\d\d?)?(?!\d)|\d\d?[-./]\d\d?[-./](?:19|2\d)\d\d|\d+ ?[년월일年月日]|(?:\d\d?\.? )?\p{L}{3,}\.? (?:\d\d?, )?(?:19|20)\d\d(?![\d.,])/gu;
/** A shortcut, since `DATE` is slow. */
const MAY_HOLD_DATE = /\d(?:\d{3}[-./]\d|[-./](?:19|2\d)\d\d| ?[년월일年月日])| (?:19|20)\d\d(?![\d.,])/;
const WORD_AND_YEAR = /^(\p{L}+)\.? \d{4}$/u;
const LONE_TIME = /^\d\d?:\d\d(?: ?[ap]m)?$/i;

/** "May 1950" is a date, and "Output 1950" a figure. */
function withoutDates(text: string): string {
  if (!MAY_HOLD_DATE.test(text)) return text;
  return text.replace(DATE, (date) => {
    const word = WORD_AND_YEAR.exec(date)?.[1];
    return word && !calendarWords().has(splitWords(word).hashes[0] ?? 0) ? date : '';
  });
}

/** The `steady` form of a page's blocks has no times of day. This puts back those that are content and not a clock. */
export function withListedTimes(texts: string[], steady: string[]): string[] {
  if (new Set(texts.join(' ').match(/\d:[0-5]\d/g)).size >= MIN_TIMETABLE_TIMES) return texts.map(withoutCounters);
  // A clock shows one time, so two in cells of their own are such as sunrise and sunset.
  const lone = new Set(texts.filter((text) => LONE_TIME.test(text)));
  return lone.size < 2 ? steady : texts.map((text, index) => (lone.has(text) ? text : (steady[index] ?? '')));
}

/** A hash of the one time of day that stands by itself. It may be a clock, or a day's only reading. */
export const loneTimeOf = (texts: string[]): number => {
  const time = texts.find((text) => LONE_TIME.test(text));
  return time ? hashText(time) : 0;
};

export interface FigureBlock {
  /** Without clocks and counters. Null for a heading or a menu. */
  text: string | null;
  /** A hash of its words; 0 if it has none. */
  words: number;
  /** The text of its links, if it has any. */
  link: string | undefined;
}

/** Figures that stand together, and the words before them. */
export interface FigureRow {
  hash: number;
  block: number;
  /** Those words are a link, so the figures may describe another page, as a price in a list does. */
  isListed: boolean;
}

/** The digits of a session's token would hide other figures at each visit, and make one page look ever new. */
function numbersInAddress(url: string): Set<number> {
  const target = url.slice(url.indexOf('/', url.indexOf('//') + 2));
  return new Set(
    withoutIds(target)
      .match(/\d+(?:\.\d+)?/g)
      ?.map(Number),
  );
}

/** Two numbers for each block with figures: their hash, and `block index << 2 | starts a row << 1 | isListed`. */
export function packFigures(blocks: FigureBlock[], url: string): Uint32Array {
  const echoes = numbersInAddress(url);
  const packed: number[] = [];
  let [context, isListed, inRow, previous, count] = [0, false, 0, NaN, 0];
  for (let index = 0; index < blocks.length && count < MAX_FIGURES; index++) {
    const { text, words, link } = blocks[index] as FigureBlock;
    if (words || link !== undefined) [context, isListed, inRow] = [words, link !== undefined, 0];
    if (!text || !/\d/.test(text)) continue;
    let hash = 0;
    for (const figure of withoutDates(text).match(FIGURE) ?? []) {
      const value = Number(figure);
      // A run such as 1, 2, 3 only numbers lines, rows or the days of a month.
      const isCounted = value === previous + 1 || (value === 1 && text.length === 1);
      previous = value;
      if (!isCounted && !echoes.has(value) && !link?.includes(figure) && ++count) hash = mix(hash, hashText(figure));
    }
    if (!hash) continue;
    packed.push(mix(context, hash), (index << 2) | (Number(inRow++ % MAX_ROW_BLOCKS === 0) << 1) | Number(isListed));
  }
  return new Uint32Array(packed);
}

/** The rows of a page, less the blocks in the mask. */
export function unpackFigures(packed: Uint32Array, mask?: ReadonlySet<number>): FigureRow[] {
  const rows: FigureRow[] = [];
  for (let at = 0; at < packed.length; at += 2) {
    const [hash, details] = [packed[at] ?? 0, packed[at + 1] ?? 0];
    if (mask?.has(details >>> 2)) continue;
    const open = details & 2 ? undefined : rows.at(-1);
    if (open) open.hash = mix(open.hash, hash);
    else rows.push({ hash, block: details >>> 2, isListed: Boolean(details & 1) });
  }
  return rows;
}

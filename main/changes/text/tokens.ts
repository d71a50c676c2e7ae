// Cuts a line into words and values. How a value looks says only where it ends, never that it is noise.
import type { Line } from '../../model/page-text.ts';

export interface Token {
  text: string;
  /** `value`: anything with a digit. A date with its time, and an age such as "3 days ago", are one value. */
  kind: 'word' | 'value' | 'other';
  /** The index of its piece in the line. */
  piece: number;
}

const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?`;
const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?`;
const DATE = [
  String.raw`\d{1,4}[-./] ?\d\d?[-./] ?\d{1,4}`,
  String.raw`\d{4}년 ?\d\d?월 ?\d\d?일(?: ?\(?[월화수목금토일](?:요일|\)))?`,
  String.raw`${WEEKDAY}(?:\d\d?[ -]${MONTH},?[ -]|${MONTH} \d\d?,? )\d{4}`,
].join('|');
const TIME = String.raw`(?:오[전후] )?(?:\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?: ?[ap]m\b|z\b)?|\d\d?시 ?\d\d?분(?: ?\d\d?초)?)`;
const AGE = [
  String.raw`(?:(?:about|over|almost) )?(?:\d{1,3}(?:\.\d\d?)?|an?) (?:sec(?:ond)?|min(?:ute)?|hour|day|week|month|year)s? ago\b`,
  String.raw`\d{1,3} ?(?:초|분|시간|일|주|개월|달|년) ?전|just now|방금 ?전?`,
].join('|');
const NUMBER = String.raw`[a-z_]{0,40}\d[a-z\d_]*(?:[-.,:/][a-z_]{0,40}\d[a-z\d_]*)*`;
const VALUE = String.raw`${AGE}|(?:(?:${DATE})(?:(?:,? |t| at )${TIME})?|${TIME})(?![\da-z]|[-.,/]\d)|${NUMBER}`;
/** Chinese and Japanese have no spaces, so each of their characters is a word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const TOKEN = new RegExp(String.raw`(${VALUE})|([${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}])+)|[^]`, 'giu');

export const textOf = ({ pieces }: Pick<Line, 'pieces'>): string => pieces.map(({ text }) => text).join('');

export const letterCount = (text: string): number => text.replace(/\P{L}+/gu, '').length;

export function tokensOf({ pieces }: Pick<Line, 'pieces'>): Token[] {
  return pieces.flatMap(({ text }, piece) =>
    Array.from(text.matchAll(TOKEN), ([token, value, word]): Token => {
      return { text: token, kind: value ? 'value' : word ? 'word' : 'other', piece };
    }),
  );
}

/** The line with `#` for each value. */
export function skeletonOf(line: Pick<Line, 'pieces'>): string {
  return line.pieces.map(({ text }) => withoutValues(text)).join('');
}

export const withoutValues = (text: string): string =>
  text.replace(TOKEN, (token: string, value?: string) => (value ? '#' : token));

/** In lower case. */
export function wordsOf(text: string): string[] {
  return Array.from(text.matchAll(TOKEN)).flatMap(([, , word]) => word?.toLowerCase() ?? []);
}

/** Null unless the text is one whole number, with or without thousands separators. */
export function countIn(text: string): number | null {
  return /^\d{1,3}(?:,\d{3})+$|^\d{1,12}$/.test(text) ? Number(text.replaceAll(',', '')) : null;
}

import { hash } from 'node:crypto';
import { deflateRawSync, inflateRawSync, type ZlibOptions } from 'node:zlib';
import type { Line } from '../../model/page-text.ts';
import { letterCount, skeletonOf, textOf } from '../text/tokens.ts';
import { diffLines, type LinePair } from './line-diff.ts';

/** Of the JSON of a stored difference. The captures have the rest, and `compareVersions` shows it. */
const MAX_PAIRS_CHARS = 600_000;
/** A new or gone page needs only enough to tell what it is. */
const MAX_EXCERPT_CHARS = 20_000;
/** A line as short as "Views: 12" may differ between two addresses of one page. */
const MAX_CAPTION_LETTERS = 24;

/** One stored answer, as lines. Its status, redirect, title and `noindex` are lines too, at `@status` and so on. */
export interface Version {
  at: number;
  title: string;
  lines: Line[];
  /** False for a file such as an image, and where no body is kept. */
  hasText: boolean;
}

/** What is stored of comparing two versions. It is derived, but outlasts the versions under a limit on them. */
export interface Difference {
  title: string;
  beforeAt: number;
  afterAt: number;
  /** For a new page, against `twin` if it has one. */
  pairs: LinePair[];
  isCut?: boolean;
  /** The text of one version or both cannot be had, and their bytes differ. */
  isOpaque?: boolean;
  /** Both versions are files without text: what is known to differ. */
  file?: 'bytes' | 'size';
  /** A page's own text, if it is new or gone. */
  excerpt?: Line[];
  /** The known page that a new address is most like. */
  twin?: { id: number; key: string };
  /** Where a new address redirects to. */
  target?: string;
  /** Equal for two addresses of one page, whatever their counters say. */
  identity: string;
}

export const isField = ({ place }: Line): boolean => place.startsWith('@');

function within<Item>(items: Item[], maxChars: number, size: (item: Item) => number): Item[] {
  let chars = 0;
  const end = items.findIndex((item) => (chars += size(item)) > maxChars);
  return end < 0 ? items : items.slice(0, Math.max(1, end));
}

export function excerptOf({ lines }: Version): Line[] {
  const text = lines.filter((line) => !isField(line));
  const content = text.filter(({ isChrome }) => !isChrome);
  return within(content.length > 0 ? content : text, MAX_EXCERPT_CHARS, (line) => textOf(line).length);
}

export function identityOf({ lines, title }: Version): string {
  const own = lines.filter(({ item, isChrome, isHeading }) => !item && (isHeading || !isChrome));
  return hash(
    'md5',
    [
      title,
      ...own.map((line) =>
        line.isHeading || letterCount(textOf(line)) > MAX_CAPTION_LETTERS ? textOf(line) : skeletonOf(line),
      ),
    ].join('\n'),
    'base64',
  );
}

/** Where only one version has text, as when a page has become a redirect, only the fields are compared. */
export function comparableLines(before: Version, after: Version): [Line[], Line[]] {
  const ofAnswer = ({ lines }: Version): Line[] =>
    lines.filter(({ place }) => place === '@status' || place === '@redirect');
  return before.hasText && after.hasText ? [before.lines, after.lines] : [ofAnswer(before), ofAnswer(after)];
}

export function differenceOf(before: Version | null, after: Version): Difference {
  const all = before ? diffLines(...comparableLines(before, after)) : [];
  const pairs = within(all, MAX_PAIRS_CHARS, (pair) => JSON.stringify(pair).length);
  return {
    ...{ title: after.title || (before?.title ?? ''), beforeAt: before?.at ?? after.at, afterAt: after.at },
    ...{ pairs, identity: identityOf(after), ...(pairs.length < all.length && { isCut: true }) },
  };
}

/** Raw deflate, with the JSON of another packed difference as its preset dictionary. */
const against = (sample?: Uint8Array | null): ZlibOptions => (sample ? { dictionary: inflateRawSync(sample) } : {});

export function packDifference(difference: Difference, sample?: Uint8Array): Uint8Array {
  const json = JSON.stringify(difference, (_, value: unknown) => (value === false ? undefined : value));
  // zlib returns a view of a larger buffer.
  return new Uint8Array(deflateRawSync(json, against(sample)));
}

export const unpackDifference = (packed: Uint8Array, sample: Uint8Array | null): Difference =>
  JSON.parse(inflateRawSync(packed, against(sample)).toString()) as Difference;

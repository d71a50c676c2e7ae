import type { TextRun } from '../page.ts';

/** A paragraph, cell, item or heading, as a reader sees it. */
export interface Line {
  /** With a space wherever two elements meet, as in `<b>Date</b><span>2024-03-05</span>`. */
  text: string;
  runs: TextRun[];
  /** The index of its first run among the page's. */
  start: number;
  heading: number;
  /** All of it is chrome, or all of it is hidden. */
  chrome: boolean;
  hidden: boolean;
}

/** Words that stand in the text as a picture, before the character `at` of the run with this index. */
export interface InlineImage {
  run: number;
  at: number;
  alt: string;
}

export function spacedText({ text, seams = [] }: TextRun, image?: InlineImage): string {
  const inserts = seams.filter(({ kind }) => kind !== 'wrap').map(({ at }) => ({ at, alt: '' }));
  if (image) inserts.push(image);
  return inserts
    .sort((one, other) => other.at - one.at)
    .reduce((rest, { at, alt }) => `${rest.slice(0, at)} ${alt} ${rest.slice(at)}`, text);
}

/** Longer runs are prose. They are not worth spacing, since no label or heading is read from them. */
const MAX_SPACED_CHARS = 400;

/** The page's lines in order. It works only as far as the caller reads. */
export function* linesOf(runs: TextRun[], images: InlineImage[] = []): Generator<Line> {
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    while (end < runs.length && runs[end]?.block === runs[start]?.block) end++;
    const own = runs.slice(start, end);
    const texts = own.map((run, index) => {
      const image = images.find((each) => each.run === start + index);
      return (run.seams || image) && run.text.length <= MAX_SPACED_CHARS ? spacedText(run, image) : run.text;
    });
    yield {
      text: texts.join(' ').replace(/ {2,}/g, ' ').trim(),
      runs: own,
      start,
      heading: own[0]?.heading ?? 0,
      chrome: own.every(({ chrome }) => chrome),
      hidden: own.every(({ hidden }) => hidden),
    };
  }
}

/** The line's characters as they were written, with no space added. */
export const writtenText = ({ runs }: Line): string =>
  runs
    .map(({ text, hidden }) => (hidden ? '' : text))
    .join('')
    .trim();

export const isAllLink = ({ runs }: Line): boolean => runs.every(({ link }) => link);

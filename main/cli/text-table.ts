import { withoutControls } from '../../shared/plain-text.ts';

const MAX_TEXT_CELLS = 60;
/** One long address does not widen its column for all rows. */
const MAX_PADDED_CELLS = 80;
/** A terminal gives these two cells each. */
const WIDE =
  /[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;

interface TextColumn {
  name: string;
  alignsRight: boolean;
  mayCut: boolean;
}

const widthOf = (text: string): number => [...text].length + (text.match(WIDE)?.length ?? 0);

function cut(text: string): string {
  if (widthOf(text) <= MAX_TEXT_CELLS) return text;
  let width = 0;
  return `${[...text].filter((letter) => (width += widthOf(letter)) < MAX_TEXT_CELLS).join('')}…`;
}

/** Aligned lines under a header. A single column is given as it is, for other programs to read. */
export function textTable(columns: TextColumn[], rows: string[][]): string[] {
  if (columns.length === 1) return rows.flat();
  const shown = rows.map((row) => row.map((text, at) => withoutControls(columns[at]?.mayCut ? cut(text) : text)));
  const lines = [columns.map(({ name }) => name), ...shown];
  const widths = columns.map((_, at) =>
    Math.min(
      lines.reduce((most, line) => Math.max(most, widthOf(line[at] ?? '')), 0),
      MAX_PADDED_CELLS,
    ),
  );
  const padded = (text: string, at: number): string => {
    const padding = ' '.repeat(Math.max((widths[at] ?? 0) - widthOf(text), 0));
    return columns[at]?.alignsRight ? padding + text : text + padding;
  };
  return lines.map((line) => line.map(padded).join('  ').trimEnd());
}

const OPENING_LINES = 200;
const AROUND = 2;
const MOST_DECIDING = 200;

export interface ExcerptLine {
  number: number;
  text: string;
}

/** A robots.txt may hold half a megabyte: gives its opening, and the lines around those that decided. */
export function excerpt(file: string, deciding: number[]): { lines: ExcerptLine[]; leftOut: number } {
  const all = file.trimEnd().split(/\r\n|\r|\n/);
  const near = new Set(
    deciding
      .slice(0, MOST_DECIDING)
      .flatMap((line) => Array.from({ length: 2 * AROUND + 1 }, (_, step) => line - AROUND + step)),
  );
  const lines = all
    .map((text, index) => ({ number: index + 1, text }))
    .filter(({ number }) => number <= OPENING_LINES || near.has(number));
  return { lines, leftOut: all.length - lines.length };
}

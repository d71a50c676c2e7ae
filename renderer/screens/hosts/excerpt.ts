const MAX_OPENING_LINES = 200;
const CONTEXT_LINES = 2;
const MAX_DECIDING_LINES = 200;

export interface ExcerptLine {
  number: number;
  text: string;
}

/** A robots.txt can be 500 KB, so only its first lines are shown, and those around each line that excluded URLs. */
export function excerpt(file: string, deciding: number[]): { lines: ExcerptLine[]; leftOut: number } {
  const all = file.trimEnd().split(/\r\n|\r|\n/);
  const near = new Set(
    deciding
      .slice(0, MAX_DECIDING_LINES)
      .flatMap((line) => Array.from({ length: 2 * CONTEXT_LINES + 1 }, (_, step) => line - CONTEXT_LINES + step)),
  );
  const lines = all
    .map((text, index) => ({ number: index + 1, text }))
    .filter(({ number }) => number <= MAX_OPENING_LINES || near.has(number));
  return { lines, leftOut: all.length - lines.length };
}

/** Splits a text into highlighted and plain pieces. They join up to the text even if marks overlap or run past it. */
export function splitAtMarks(text: string, marks: [number, number][]): { text: string; marked: boolean }[] {
  const pieces = [];
  let reached = 0;
  for (const [start, end] of marks.toSorted(([a], [b]) => a - b)) {
    const from = Math.max(start, reached);
    if (end <= from) continue;
    pieces.push({ text: text.slice(reached, from), marked: false }, { text: text.slice(from, end), marked: true });
    reached = end;
  }
  return [...pieces, { text: text.slice(reached), marked: false }].filter((piece) => piece.text);
}

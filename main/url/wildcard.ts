/**
 * Whether the text matches a wildcard pattern that was split at its stars: `['/a', '.pdf']` for `/a*.pdf`.
 * Each piece is taken at its first occurrence, so there is no backtracking however many stars there are.
 */
export function matchesPieces(text: string, pieces: readonly string[]): boolean {
  const first = pieces[0] ?? '';
  if (pieces.length === 1) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (let index = 1; index < pieces.length - 1; index++) {
    const piece = pieces[index] ?? '';
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  const last = pieces.at(-1) ?? '';
  return text.length - last.length >= position && text.endsWith(last);
}

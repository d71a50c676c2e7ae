// A PDF has lines, not paragraphs. A word can break at the end of a widely spaced line, of a column or of a page.
const HYPHEN_AT_LINE_END = /(?<=\p{Ll})[-\u00ad\u2010]\n(?=\p{Ll})/gu;
/** Korean, Japanese and Chinese break anywhere, with no hyphen. A line shorter than this is a heading or an item. */
const MIN_FULL_LINE_CHARS = 20;
const SYLLABLE = /[\u3041-\ud7a3]/;
/** "page 3", "iv", "www.example.org": lower case, but not the rest of a word. */
const PAGE_LABEL = /^(?:.{0,20}\d|[ivxl]+|\S+\.\S+)$/;
/** Page numbers and running heads: how many may stand at each edge of a page, and how long each may be. */
const MAX_MARGIN_LINES = 3;
const MAX_MARGIN_CHARS = 100;

function continues(paragraph: string, next: string): boolean {
  const end = paragraph.slice(-MIN_FULL_LINE_CHARS);
  if (/\p{Ll}[-\u00ad\u2010]$/u.test(end)) return /^\p{Ll}/u.test(next) && !PAGE_LABEL.test(next);
  const isFullLine = end.length === MIN_FULL_LINE_CHARS && !end.includes('\n');
  const isProse = next.length >= MIN_FULL_LINE_CHARS || /[.?!。]$/.test(next);
  return isFullLine && isProse && SYLLABLE.test(end.slice(-1)) && SYLLABLE.test(next.charAt(0));
}

export const withoutHyphenation = (paragraph: string): string => paragraph.replace(HYPHEN_AT_LINE_END, '');

/** Joins each paragraph that may end inside a word with the next. */
export function joinWithinPage(paragraphs: string[]): string[] {
  const joined: string[][] = [];
  paragraphs.forEach((paragraph, at) => {
    if (continues(paragraphs[at - 1] ?? '', paragraph)) joined.at(-1)?.push(paragraph);
    else joined.push([paragraph]);
  });
  return joined.map((parts) => parts.join('\n'));
}

/** The paragraphs at one edge of a page, from the outside in, up to the first that is too long for the margin. */
function atEdge(paragraphs: string[]): string[] {
  const edge = paragraphs.slice(0, MAX_MARGIN_LINES + 1);
  return edge.slice(0, edge.findIndex(({ length }) => length > MAX_MARGIN_CHARS) + 1 || undefined);
}

/** If a page ends inside a word, moves the paragraph that goes on with it from `next` to its place in `page`. */
export function joinAcrossPages(page: string[], next: string[]): void {
  for (const [fromEnd, paragraph] of atEdge(page.toReversed()).entries()) {
    const at = atEdge(next).findIndex((candidate) => continues(paragraph, candidate));
    if (at < 0) continue;
    page[page.length - 1 - fromEnd] = [paragraph, ...next.splice(at, 1)].join('\n');
    return;
  }
}

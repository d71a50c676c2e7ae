// The measure of the article extraction benchmark, whose pages the conformance data holds.
import MarkdownIt from 'markdown-it';

const SHINGLE_WORDS = 4;

export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

function shinglesOf(text: string) {
  const [words, counts] = [wordsOf(text), new Map<string, number>()];
  for (let at = 0; at < Math.max(words.length - SHINGLE_WORDS + 1, Math.min(words.length, 1)); at++) {
    const shingle = words.slice(at, at + SHINGLE_WORDS).join(' ');
    counts.set(shingle, (counts.get(shingle) ?? 0) + 1);
  }
  return counts;
}

const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);

export function scorePage(found: string, wanted: string) {
  const [ours, theirs] = [shinglesOf(found), shinglesOf(wanted)];
  const shared = sum([...ours].map(([shingle, count]) => Math.min(count, theirs.get(shingle) ?? 0)));
  return { precision: shared / (sum(ours.values()) || 1), recall: shared / (sum(theirs.values()) || 1) };
}

/** Precision and recall are averaged over pages, and F1 is of those averages. */
export function scorePages(pages: { found: string; wanted: string }[]) {
  const scores = pages.map(({ found, wanted }) => scorePage(found, wanted));
  const precision = sum(scores.map((score) => score.precision)) / scores.length;
  const recall = sum(scores.map((score) => score.recall)) / scores.length;
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}

const parser = new MarkdownIt();

/** What a reader of the rendered Markdown sees. With `alts`, the descriptions of images too. */
export function shownText(markdown: string, { alts = false } = {}) {
  const lines = parser.parse(markdown, {}).map(({ children, content }) => {
    const shown = children?.map((token) =>
      token.type === 'image' ? ` ${alts ? token.content : ''} ` : token.type.endsWith('break') ? '\n' : token.content,
    );
    return shown?.join('') ?? content;
  });
  return lines.filter(Boolean).join('\n');
}

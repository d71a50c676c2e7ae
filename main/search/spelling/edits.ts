/** The Damerau-Levenshtein distance: insertions, deletions, replacements and swaps of neighbours. At most `max + 1`. */
export function editDistance(one: string, other: string, max: number): number {
  if (Math.abs(one.length - other.length) > max) return max + 1;
  let beforeLast: number[] = [];
  let last = Array.from({ length: other.length + 1 }, (_, at) => at);
  for (let i = 1; i <= one.length; i++) {
    const row = [i];
    for (let j = 1; j <= other.length; j++) {
      const swapped = i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
      const replacing = (last[j - 1] ?? 0) + (one[i - 1] === other[j - 1] ? 0 : 1);
      const swapping = swapped ? (beforeLast[j - 2] ?? 0) + 1 : Infinity;
      row.push(Math.min((last[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1, replacing, swapping));
    }
    if (Math.min(...row) > max) return max + 1;
    [beforeLast, last] = [last, row];
  }
  return Math.min(last[other.length] ?? 0, max + 1);
}

/** The words one edit away in the first `opening` letters. The vocabulary is read by prefix, which would miss these. */
export function openingEdits(word: string, opening: number): string[] {
  const letters = new Set(/^[a-z]/.test(word) ? 'abcdefghijklmnopqrstuvwxyz' : word);
  const edits = [...Array(opening).keys()].flatMap((at) => {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    const swapped = head + tail.charAt(1) + tail.charAt(0) + tail.slice(2);
    return [head + tail.slice(1), swapped, ...[...letters].flatMap((l) => [head + l + tail, head + l + tail.slice(1)])];
  });
  return [...new Set(edits)].filter((edit) => edit !== word);
}

const FIRST_SYLLABLE = 0xac00;
/** How many initials, vowels and finals a Hangul syllable can have, and what a step in each adds to its code. */
const JAMO = [
  { kinds: 19, step: 588 },
  { kinds: 21, step: 28 },
  { kinds: 28, step: 1 },
];

/** The syllables that differ from this one in one letter. */
export function syllableEdits(syllable: string): string[] {
  const code = syllable.charCodeAt(0) - FIRST_SYLLABLE;
  return JAMO.flatMap(({ kinds, step }) => {
    const without = code - (Math.floor(code / step) % kinds) * step;
    return Array.from({ length: kinds }, (_, kind) => String.fromCharCode(FIRST_SYLLABLE + without + kind * step));
  }).filter((edit) => edit !== syllable);
}

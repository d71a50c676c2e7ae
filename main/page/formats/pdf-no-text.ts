/** Scanners and binders stamp a number on each page of pictures: `- 3 -`, `Page 3 of 12`. */
const NO_WORDS = /^[^\p{L}\p{N}]*(?:(?:page )?\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?[^\p{L}\p{N}]*)?$/iu;
const SAMPLE_CHARS = 4000;
const MIN_JUDGED_PAIRS = 20;
/** Greek with breathings, whose letters lie in two blocks, stays under half. */
const MAX_JUMP_SHARE = 0.6;

/** Between Latin and the scripts of East Asia, where a script seldom takes more than one block of 256 characters. */
const isInSmallScripts = (code: number): boolean => code >= 0x250 && code < 0x2e80;

/**
 * A font with no map to Unicode gives the numbers of its glyphs as characters. For Korean, Japanese or Chinese these
 * jump from one small script to another: Cyrillic, Armenian, Arabic.
 */
function isGlyphNumbers(text: string): boolean {
  let [pairs, jumps] = [0, 0];
  for (const word of text.split(' ')) {
    for (let at = 1; at < word.length; at++, pairs++) {
      const [before, code] = [word.charCodeAt(at - 1), word.charCodeAt(at)];
      if (isInSmallScripts(before) && isInSmallScripts(code) && before >> 8 !== code >> 8) jumps++;
    }
  }
  return pairs >= MIN_JUDGED_PAIRS && jumps > MAX_JUMP_SHARE * pairs;
}

/** Whether a PDF's paragraphs hold nothing that anyone could search for. */
export function hasNoText(paragraphs: string[]): boolean {
  return paragraphs.every((text) => NO_WORDS.test(text)) || isGlyphNumbers(paragraphs.join(' ').slice(0, SAMPLE_CHARS));
}

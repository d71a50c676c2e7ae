import { HASH_START, hashStep, mixSigned } from '../../crawl/traps/features/hash.ts';

export const SKETCH_SIZE = 48;

const isWordCharacter = (code: number): boolean =>
  code > 0xa0 || (code >= 0x30 && code <= 0x39) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);

/** Chinese and Japanese have no spaces, so each character counts as a word. */
const standsAlone = (code: number): boolean => code >= 0x3000 && code <= 0x9fff;

/** A bottom-k sketch: the smallest hashes of a text's runs of three words, in ascending order. */
export class TextSketch {
  readonly hashes: number[] = [];
  private last = 0;
  private beforeLast = 0;

  add(text: string): void {
    let word: number | null = null;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : 0;
      const isInWord = isWordCharacter(code);
      if (isInWord) word = hashStep(word ?? HASH_START, code);
      if (word === null || (isInWord && !standsAlone(code))) continue;
      this.keep(mixSigned((this.last + Math.imul(this.beforeLast, 31)) | 0, word) >>> 1);
      this.beforeLast = this.last;
      this.last = word;
      word = null;
    }
  }

  private keep(hash: number): void {
    const { hashes } = this;
    if (hashes.length === SKETCH_SIZE && hash >= (hashes[SKETCH_SIZE - 1] ?? 0)) return;
    const place = hashes.findIndex((other) => other >= hash);
    if (hashes[place] === hash) return;
    hashes.splice(place < 0 ? hashes.length : place, 0, hash);
    if (hashes.length > SKETCH_SIZE) hashes.pop();
  }
}

import type { Facts } from '../../shared/codes/phrases.ts';
import type { SpamKind } from '../../shared/text/search.ts';

export interface SpamSignal {
  kind: SpamKind;
  facts: Facts;
}

/** All that the index keeps of a page, ready to be written. */
export interface SearchDocument {
  title: string;
  /** What may stand in for a title that other pages have too: see own-title.ts. */
  headings?: string[];
  /** A primary language tag: as declared, or else guessed. */
  language: string | null;
  date: string | null;
  /** Joined by spaces: see search/index/keys.ts. */
  keys: string;
  /** In words. */
  length: number;
  titleLength: number;
  /** The share of the content that is lists of links, from 0 to 1. */
  listing: number;
  /** It declares another language, but is written in English. */
  untranslated: boolean;
  /** Equal for pages with the same title and content. */
  digest: number;
  sketch: Uint8Array;
  pairs: Uint8Array;
  /** See search/index/stored-text.ts. */
  text: Uint8Array;
  /** The checksum of the body that `text` draws on, if it does. Whoever hands out `text` appends that body, packed. */
  textBase: string | null;
  spam: SpamSignal[];
}

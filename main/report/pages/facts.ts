import { hashText } from '../../crawl/traps/features/hash.ts';

/** Raise it when a fact is added or read differently, so that saved facts are read anew. */
export const FACTS_VERSION = 3;

/** An address, and the anchor text or `alt` text that goes with it. */
export type Mention = [url: string, text: string];

/** What the report needs of a stored page, besides what the crawl noted. It is saved as JSON. */
export interface PageFacts {
  description: string;
  /** The text of its first `h1`. */
  heading: string;
  language: string;
  /** Of its text outside menus and links. */
  characters: number;
  /** Where it says that the page is not there: in its title or heading, or in a line of its text. */
  notice: 'title' | 'line' | null;
  /** Of a short page: a hash of its text without the words that differ each time, such as the address asked for. */
  wording: number | null;
  /** Its content comes from scripts or frames, so what it lacks cannot be told. */
  isShell: boolean;
  /** It has a refresh that a visitor hardly waits for. */
  refreshesSoon: boolean;
  /** `hashText` of each name that a fragment can lead to. */
  anchors: number[];
  /** Links with a fragment, as `key#name`, except those that find their place in this page itself. */
  fragmentLinks: Mention[];
  /** As written. */
  mistypedLinks: Mention[];
  /** Keys, each with its `hreflang`. */
  translations: Mention[];
  imagesWithoutAlt: string[];
  insecureResources: string[];
  /** `longHash` of the key of each script, stylesheet and whatever a style names. */
  loads: number[];
  /** The same of each image. */
  images: number[];
  /** See `TextSketch`. */
  sketch: number[];
  /** Differs between two versions of a page if their title or any address in them does. */
  addressDigest: number;
}

/** 52 bits, for sets that may hold millions. */
export const longHash = (text: string): number => hashText(text) * 2 ** 20 + (hashText(`#${text}`) >>> 12);

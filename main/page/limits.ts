const MIB = 1024 * 1024;

/** Distinct targets of one page or sitemap. Later ones are dropped. */
export const MAX_LINKS = 100_000;
/** Of all those targets together, since a short `href` under a long base resolves to a long URL. */
export const MAX_LINK_CHARACTERS = 32 * MIB;
/** A longer `<base href>` is ignored. */
export const MAX_BASE_LENGTH = 4096;
export const MAX_ANCHOR_LENGTH = 200;
/** Of all the anchor texts that one page gives one target. */
export const MAX_ANCHORS_LENGTH = 1000;
export const MAX_MEDIA = 1000;

/** A deeper element is read as its parent's sibling. */
export const MAX_NESTING = 256;
/** Past either of these a page's text is dropped; its links are still read. */
export const MAX_TEXT_LENGTH = 4 * MIB;
export const MAX_RUNS = 250_000;
/** Of a title, a description or a list of keywords. */
export const MAX_FIELD_LENGTH = 1000;
/** Of a page's style elements together. */
export const MAX_STYLE_LENGTH = MIB;

/** Once inflated. The sitemap protocol allows 50 MiB. */
export const MAX_SITEMAP_BYTES = 50 * MIB;
export const MAX_GZIP_LAYERS = 3;
export const MAX_PDF_PAGES = 2000;

/** For one body, counted from when a thread takes it. */
export const MAX_READ_MS = 30_000;
/** Of one reading thread. */
export const MAX_HEAP_MIB = 1024;
/** Of the process while one body has a thread to itself. A PDF's streams inflate outside the heap, and its limit. */
export const MAX_GROWTH_MIB = 1024;

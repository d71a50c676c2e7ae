const MIB = 1024 * 1024;

/** Distinct links of one page or sitemap. Later ones are dropped. */
export const MAX_LINKS = 100_000;
/** All those URLs together: a short `href` under a long base resolves to a long URL. */
export const MAX_TOTAL_LINK_CHARS = 32 * MIB;
/** A longer `<base href>` is ignored. */
export const MAX_BASE_CHARS = 4096;
export const MAX_ANCHOR_CHARS = 200;
/** All the anchor texts that one page gives one target. */
export const MAX_TOTAL_ANCHOR_CHARS = 1000;
export const MAX_MEDIA_URLS = 1000;
/** Elements of one page that may be links by way of a script. */
export const MAX_CONTROLS = 5000;

/** A deeper element is read as its parent's sibling. */
export const MAX_NESTING_LEVELS = 256;
/** Past either of these a page's text is dropped; its links are still read. */
export const MAX_TEXT_CHARS = 4 * MIB;
export const MAX_RUNS = 250_000;
/** A title, a description or a list of keywords. */
export const MAX_FIELD_CHARS = 1000;
/** All of a page's `style` elements together. */
export const MAX_STYLE_CHARS = MIB;

/** A `srcdoc` within a `srcdoc`. A deeper one is not read. */
export const MAX_SRCDOC_LEVELS = 3;
/** All the inline scripts of a nearly empty page. More is an application, not a redirect, and is not read. */
export const MAX_STUB_SCRIPT_CHARS = 64 * 1024;
/** A page that waits longer to reload or move on is meant to be read meanwhile. */
export const MAX_RELOAD_DELAY_SECONDS = 15;
export const MAX_FEEDS = 20;

/** Once inflated. The sitemap protocol allows 50 MiB. */
export const MAX_SITEMAP_BYTES = 50 * MIB;
/** RFC 9309 asks for at least 500 KiB. */
export const MAX_ROBOTS_BYTES = MIB;
export const MAX_GZIP_LAYERS = 3;
export const MAX_PDF_PAGES = 2000;

/** All the parts of a document or archive, unpacked, may be this much and this many times its size, up to the maximum. */
export const MIN_UNPACKED_BYTES = 32 * MIB;
export const MAX_UNPACKED_RATIO = 100;
export const MAX_UNPACKED_BYTES = 256 * MIB;
/** A ZIP file in a ZIP file in a ZIP file. A document in the innermost is still read. */
export const MAX_ARCHIVE_LEVELS = 3;
/** Later entries of a ZIP file are not listed, and later documents in it not read. */
export const MAX_ZIP_ENTRIES = 20_000;
export const MAX_ARCHIVE_FILES = 1000;
/** Of a document's XML, where a table in a table adds three or four. */
export const MAX_DOCUMENT_NESTING_LEVELS = 1000;

/** The time to read one body, from when a thread takes it. */
export const MAX_READ_MS = 30_000;
/** The heap of one reading thread. */
export const MAX_HEAP_MIB = 1024;
/** Growth of the process while a PDF or gzip file is read. Its streams inflate outside the heap. */
export const MAX_GROWTH_MIB = 1024;

/**
 * The crawl saw each page with an empty storage. One that finds code or data there from the page before, as MediaWiki's
 * do, asks for the rest under an address that nobody has saved. So a longer value is dropped as a page opens, while
 * choices, such as a theme or a closed banner, are short and stay.
 */
export const MAX_KEPT_STORAGE_CHARS = 5000;

const PATH = /\/\S*/g;
const ASCII_WORD = /[!-~]+/g;
/** It has a digit, or is a token that happens to have none: `fcdbeafe`, `kQzXbTwp`. */
const GENERATED = /\d|[a-f]{8}|[a-z]{20}|[A-Z]{20}|[a-z][A-Z].*[a-z][A-Z]/;

/** A short text without what a server fills in for each request: addresses, times, request ids and other numbers. */
export function wordingOf(text: string): string {
  return text
    .replace(PATH, '/')
    .replace(ASCII_WORD, (word) => (word.includes('/') || GENERATED.test(word) ? '' : word))
    .replace(/\s+/g, ' ');
}

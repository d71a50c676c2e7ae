import { withoutControls } from '../../shared/plain-text.ts';

/** Replaces control and bidi characters in crawled text. The length is kept, so highlight offsets stay valid. */
export function sanitize(text: string): string {
  return withoutControls(text);
}

const ESCAPED_CHARACTER = /%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}/gi;
const PLAIN_LETTER = /^(?!\p{Default_Ignorable_Code_Point})[\p{L}\p{M}\p{N}]$/u;

function decodeLetter(escaped: string): string {
  try {
    const character = decodeURIComponent(escaped);
    return PLAIN_LETTER.test(character) ? character : escaped;
  } catch {
    return escaped;
  }
}

/**
 * For a URL, a rule, or a sentence that quotes one. Percent-encoded letters are decoded (%EB%A1%9C becomes 로).
 * Symbols stay encoded, since they can mislead: %E2%88%95 looks like a slash.
 */
export function decodeAndSanitize(text: string): string {
  return sanitize(text.replace(ESCAPED_CHARACTER, decodeLetter));
}

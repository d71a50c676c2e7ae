import { withoutControls } from '../../shared/plain-text.ts';

/** Crawled text as it may be shown. Its length is kept, so offsets into it still hold. */
export function visible(text: string): string {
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

/** For a URL, a rule or a sentence that quotes one: escaped letters are decoded, and whatever could mislead is not. */
export function readable(text: string): string {
  return visible(text.replace(ESCAPED_CHARACTER, decodeLetter));
}

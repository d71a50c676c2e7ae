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
 * Decodes percent-encoded letters (%EB%A1%9C becomes 로).
 * Symbols stay encoded, since they can mislead: %E2%88%95 looks like a slash.
 */
export function decodeLetters(text: string): string {
  return text.replace(ESCAPED_CHARACTER, decodeLetter);
}

/** Controls, and the marks that reorder or hide the text around them. Tabs and line breaks are harmless. */
const UNSAFE = /(?![\t\n\r])[\p{Cc}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;
const CONTROL_PICTURES = 0x2400;

/** Shows each unsafe character as a symbol. The length is kept, so offsets into the text still hold. */
export function visible(text: string): string {
  return text.replace(UNSAFE, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : '\ufffd';
  });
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

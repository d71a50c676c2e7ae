/** Control characters can send commands to a terminal, and bidi characters make `gpj.exe` display as `exe.jpg`. */
const UNSAFE_CHARACTERS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Makes crawled text safe to print. Tabs and line breaks become spaces, and other unsafe characters U+FFFD. */
export function withoutControls(text: string, { keepLines = false } = {}): string {
  return text.replace(UNSAFE_CHARACTERS, (character) => {
    if (character === '\n') return keepLines ? character : ' ';
    return character === '\t' || character === '\r' ? ' ' : '\uFFFD';
  });
}

/** `JSON.stringify`, with the unsafe characters escaped too. */
export function safeJson(value: unknown): string {
  return JSON.stringify(value).replace(
    UNSAFE_CHARACTERS,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

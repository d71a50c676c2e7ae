/** Control characters steer terminals, and these format characters reorder what stands around them. */
const STEERING = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Crawled text as it may be printed: whatever could steer a terminal becomes a visible mark. */
export function withoutControls(text: string, { keepLines = false } = {}): string {
  return text.replace(STEERING, (character) => {
    if (character === '\n') return keepLines ? character : ' ';
    return character === '\t' || character === '\r' ? ' ' : '\uFFFD';
  });
}

/** JSON with the same value, and no character that steers a terminal. */
export function safeJson(value: unknown): string {
  return JSON.stringify(value).replace(
    STEERING,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

import { decodeLetters } from '../../shared/decode-letters.ts';
import { withoutControls } from '../../shared/plain-text.ts';

/** Replaces control and bidi characters in crawled text. The length is kept, so highlight offsets stay valid. */
export function sanitize(text: string): string {
  return withoutControls(text);
}

/** For a URL, a rule, or a sentence that quotes one. */
export function decodeAndSanitize(text: string): string {
  return sanitize(decodeLetters(text));
}

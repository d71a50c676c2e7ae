/** `text.charCodeAt(at)` for hot loops. V8 has so many kinds of string that it would look the method up at every call. */
export function charCodeAt(text: string, at: number): number {
  return String.prototype.charCodeAt.call(text, at);
}

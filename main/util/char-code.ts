/** `text.charCodeAt(at)` for hot loops. Given many kinds of string, V8 would look the method up at every call. */
export function charCodeAt(text: string, at: number): number {
  return String.prototype.charCodeAt.call(text, at);
}

const SHARED_CHARS = 1 << 16;
/** Below this length, a loop copies a text more quickly than a call into Node.js does. */
const MIN_NATIVE_CHARS = 12;

const shared = new Uint16Array(SHARED_CHARS);
const sharedBytes = Buffer.from(shared.buffer);

/** `text.charCodeAt(at)` for hot loops. Given many kinds of string, V8 would look the method up at every call. */
export function charCodeAt(text: string, at: number): number {
  return String.prototype.charCodeAt.call(text, at);
}

/**
 * The text's UTF-16 units and two spaces, which the next call may overwrite. V8 has so many kinds of string that
 * reading a long one directly is several times slower.
 */
export function unitsOf(text: string): Uint16Array {
  const { length } = text;
  const units = length + 2 <= SHARED_CHARS ? shared : new Uint16Array(length + 2);
  if (length < MIN_NATIVE_CHARS) for (let at = 0; at < length; at++) units[at] = charCodeAt(text, at);
  else (units === shared ? sharedBytes : Buffer.from(units.buffer)).write(text, 'utf16le');
  units[length] = units[length + 1] = 0x20;
  return units;
}

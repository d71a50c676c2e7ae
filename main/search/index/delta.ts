// A page's text is nearly all in its body, which is kept anyway. So it can be stored as what to copy from there.
// A delta is a series of instructions: a count and that many literal bytes, then a length and an offset to copy from.
// The numbers are varints.

const [OPEN, CLOSE, SLASH, SPACE, LINE] = [0x3c, 0x3e, 0x2f, 0x20, 0x0a];
/** By the first two letters of a tag's name, or its one letter and a zero: whether it ends a line. */
const ENDS_LINE = new Uint8Array(1 << 16);
for (const name of 'p\0 h1 h2 h3 h4 h5 h6 bl br dd di dl dt li ol pr se td th tr ul'.split(' ')) {
  ENDS_LINE[(name.charCodeAt(0) << 8) | name.charCodeAt(1)] = 1;
}

/** Returns how many bytes it wrote. Stored deltas depend on them, so they must never change. */
function writeWithoutTags(body: Uint8Array, guess: Uint8Array): number {
  let end = 0;
  let gap = 0;
  for (let at = 0; at < body.length; at++) {
    const byte = body[at] ?? 0;
    if (byte === OPEN) {
      if (body[++at] === SLASH) at++;
      const second = body[at + 1] ?? 0;
      if (ENDS_LINE[((body[at] ?? 0) << 8) | (second === CLOSE || second <= SPACE ? 0 : second)]) gap = LINE;
      while (at < body.length && body[at] !== CLOSE) at++;
    } else if (byte <= SPACE) gap ||= SPACE;
    else {
      if (gap) guess[end++] = gap;
      guess[end++] = byte;
      gap = 0;
    }
  }
  return end;
}

let sharedGuess = new Uint8Array(0);

/** A rough guess at the text, which only has to be quick. The next call overwrites it. */
function withoutTags(body: Uint8Array): Uint8Array {
  if (body.length > sharedGuess.length) sharedGuess = new Uint8Array(body.length);
  return sharedGuess.subarray(0, writeWithoutTags(body, sharedGuess));
}

const MIN_MATCH_BYTES = 8;
const TABLE_BITS = 14;
/** By the hash of eight bytes, where the base has them. */
const offsets = new Int32Array(1 << TABLE_BITS);

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const slotAt = (view: DataView, at: number): number =>
  (Math.imul(view.getInt32(at, true), 0x9e3779b1) ^ Math.imul(view.getInt32(at + 4, true), 0x85ebca6b)) >>>
  (32 - TABLE_BITS);

export function deltaOf(text: Uint8Array, body: Uint8Array): Uint8Array {
  const base = withoutTags(body);
  const [baseView, textView] = [viewOf(base), viewOf(text)];
  offsets.fill(0);
  for (let at = 0; at + MIN_MATCH_BYTES <= base.length; at += MIN_MATCH_BYTES) offsets[slotAt(baseView, at)] = at;

  // An instruction's numbers take at most nine bytes, and it copies at least eight.
  const delta = Buffer.allocUnsafe(2 * text.length + 16);
  let end = 0;
  let done = 0;
  const writeVarint = (value: number): void => {
    for (; value > 127; value >>= 7) delta[end++] = 128 | (value & 127);
    delta[end++] = value;
  };
  const writeInstruction = (start: number, length: number, from: number): void => {
    writeVarint(start - done);
    while (done < start) delta[end++] = text[done++] ?? 0;
    writeVarint(length);
    writeVarint(from);
    done += length;
  };
  for (let at = 0; at + MIN_MATCH_BYTES <= text.length; at++) {
    let from = offsets[slotAt(textView, at)] ?? 0;
    let length = 0;
    const maxLength = Math.min(text.length - at, base.length - from);
    while (length < maxLength && text[at + length] === base[from + length]) length++;
    if (length < MIN_MATCH_BYTES) continue;
    for (; at > done && from > 0 && text[at - 1] === base[from - 1]; length++, from--) at--;
    writeInstruction(at, length, from);
    at = done - 1;
  }
  writeInstruction(text.length, 0, 0);
  return delta.subarray(0, end);
}

export function applyDelta(delta: Uint8Array, body: Uint8Array): Buffer {
  const base = withoutTags(body);
  const pieces: Uint8Array[] = [];
  let at = 0;
  const readVarint = (): number => {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = delta[at++] ?? 0;
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  };
  while (at < delta.length) {
    const literals = readVarint();
    pieces.push(delta.subarray(at, (at += literals)));
    const [length, from] = [readVarint(), readVarint()];
    pieces.push(base.subarray(from, from + length));
  }
  return Buffer.concat(pieces);
}

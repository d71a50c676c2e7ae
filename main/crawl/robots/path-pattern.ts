const UNRESERVED = /[\w.~-]/;
/** Escapes, and the bytes that one side may have escaped and the other not. */
const RESPELLED = /%([\da-f]{2})|[^\w.~:/?#@!&()+,;=-]/gi;

/** One spelling for the bytes of a path, by RFC 9309 2.2.2. `*` and `$` come out escaped, and so are plain characters. */
export function normalisePath(bytes: string): string {
  return bytes.replace(RESPELLED, (match, hex: string | undefined) => {
    const code = hex ? parseInt(hex, 16) : match.charCodeAt(0);
    const character = String.fromCharCode(code);
    return UNRESERVED.test(character) ? character : `%${code.toString(16).toUpperCase().padStart(2, '0')}`;
  });
}

/** The path of an Allow or Disallow line, as the pieces between its stars. */
export interface PathPattern {
  pieces: string[];
  /** Of two rules that match, the longer decides. */
  length: number;
}

export function parsePathPattern(bytes: string): PathPattern {
  const isAnchored = bytes.endsWith('$');
  const pieces = (isAnchored ? bytes.slice(0, -1) : bytes).split('*').map(normalisePath);
  const length = pieces.join('*').length + Number(isAnchored);
  return { pieces: isAnchored ? pieces : [...pieces, ''], length };
}

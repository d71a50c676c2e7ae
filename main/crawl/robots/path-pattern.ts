const UNRESERVED = /[\w.~-]/;
/** Escapes, and the bytes that a rule may escape while the URL does not, or the other way round. */
const ESCAPABLE = /%([\da-f]{2})|[^\w.~:/?#@!&()+,;=-]/gi;

/** One spelling for a path, by RFC 9309 2.2.2. `*` and `$` come out escaped, so they are no longer wildcards. */
export function normalizePath(bytes: string): string {
  return bytes.replace(ESCAPABLE, (match, hex: string | undefined) => {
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
  const pieces = (isAnchored ? bytes.slice(0, -1) : bytes).split('*').map(normalizePath);
  const length = pieces.join('*').length + Number(isAnchored);
  return { pieces: isAnchored ? pieces : [...pieces, ''], length };
}

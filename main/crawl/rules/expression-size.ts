/** Quoted text, an escape, a class, a counted repeat, or any one character. */
const TOKEN =
  /\\Q.*?(?:\\E|$)|\\[pPx]\{\w*\}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\\\]])*\]?|\(\?(?:P?<\w+>|[a-zA-Z-]*:)|\{(\d+)(?:,(\d*))?\}|./gsu;

/** Roughly how many characters and groups an expression has once its counted repeats are written out. */
export function expandedSize(source: string): number {
  const outer: number[] = [];
  let size = 0;
  let last = 0;
  for (const [token, min, max] of source.matchAll(TOKEN)) {
    if (min !== undefined) {
      size += last * (Math.max(Number(min), Number(max ?? 0), 1) - 1);
      last = 0;
    } else if (token.startsWith('(')) {
      outer.push(size);
      size = Number(token !== '(?:');
      last = 0;
    } else if (token === ')') {
      last = size;
      size += outer.pop() ?? 0;
    } else {
      last = token.startsWith('\\Q') ? 1 : Number(!'|?*+'.includes(token));
      size += token.startsWith('\\Q') ? token.length : last;
    }
  }
  return outer.reduce((sum, part) => sum + part, size);
}

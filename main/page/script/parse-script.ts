import { parse, type Program } from 'acorn';

// These bound the parser's recursion. Catching a stack overflow would not do: V8 ends the whole process if one
// happens while it compiles a regular expression.
const MAX_OPENING_BRACKETS = 200;
const MAX_TOKENS = 800;

/** Null for a script that does not parse, which a browser skips too, or that is far longer than any redirect. */
export function parseSmallScript(script: string): Program | null {
  if (script.replace(/[^([{]+/g, '').length > MAX_OPENING_BRACKETS) return null;
  let tokens = 0;
  const onToken = (): void => {
    if (++tokens > MAX_TOKENS) throw new RangeError('The script is too long.');
  };
  try {
    return parse(script, { ecmaVersion: 'latest', allowReturnOutsideFunction: true, onToken });
  } catch {
    return null;
  }
}

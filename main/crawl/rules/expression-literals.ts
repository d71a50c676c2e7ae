const ESCAPE = /\\(?:[pPx]\{[^}]*\}|[pP].|x..|\d+|.)/su;
const CLASS = /\[\^?\]?(?:\\.|[^\]\\])*\]/su;
const REPEAT = /(?:[?*+]|\{[\d,]*\}?)*/u;
const TOKEN = new RegExp(`(${ESCAPE.source}|${CLASS.source}|.)(${REPEAT.source})`, 'gsu');
/** Quoting, named classes and flags change how the text around them is read. */
const UNREAD = /\\[EQ]|\[:|\(\?[a-zA-Z-]*\)/;
const PLAIN = /^(?:\\\W|[^.^$()])$/su;

/** Text that every match of a valid expression contains: its runs of plain characters outside any group. */
export function literalsOf(source: string): string[] {
  if (UNREAD.test(source)) return [];
  const runs = [''];
  let depth = 0;
  for (const [, atom = '', repeat] of source.matchAll(TOKEN)) {
    if (atom === '(') depth++;
    else if (atom === ')') depth--;
    else if (atom === '|' && depth === 0) return [];
    if (depth === 0 && !repeat && PLAIN.test(atom)) runs[runs.length - 1] += atom.replace(/^\\/, '');
    else runs.push('');
  }
  return runs.filter(Boolean);
}

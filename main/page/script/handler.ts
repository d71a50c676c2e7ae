// Reads the code of an `onclick` or a `javascript:` link without running it. A page may have thousands, so this works
// on its shape, which is the code without its literals, and builds no syntax tree.

/** A longer handler is a program, not a link. */
const MAX_HANDLER_CHARS = 4096;
const SLOT = '\u00a7';
const LITERAL =
  /'((?:[^'\\]|\\[^])*)'?|"((?:[^"\\]|\\[^])*)"?|`([^`$\\]*)`|(?<![\w$.])(\d+(?:\.\d+)?)|\/\*[^]*?(?:\*\/|$)|§/g;
const ESCAPE = /\\(?:u([\da-f]{4})|x([\da-f]{2})|([^]))/gi;
const NOISE = /javascript\s*:|\bvoid\s*\(?\s*0\s*\)?|\b\w+\.(?:preventDefault|stopPropagation|blur)\(\)/gi;
const MOVE =
  /(?:\blocation(?:\.href)?=|\blocation\.(?:assign|replace)\(|(?<![\w$.])(?:window\.|top\.|parent\.)?open\()(§(?:\+§)*)(?=[;,)}:]|$)/g;
const USED_NAME = /(?<![\w$.])[\p{L}_$.][\p{L}\d_$.]*(?=\(|=(?!=))/gu;
const KEYWORD = /^(?:if|for|while|switch|catch|function|return)$/;

export interface Handler {
  /** What it calls or assigns to, in order. */
  names: string[];
  /** Its strings and numbers, in order. */
  values: string[];
  /** The addresses that it spells out and goes to, as in `location.href = '/a'`. */
  targets: string[];
  /** It joins a string to something else, so a string that looks like an address may be only its start. */
  joins: boolean;
}

function unescape(text: string): string {
  return text.replace(ESCAPE, (_, long?: string, short?: string, plain?: string) =>
    plain === undefined ? String.fromCharCode(parseInt(long ?? short ?? '', 16)) : plain,
  );
}

/** A browser unescapes a `javascript:` address before it runs it. */
export function codeOfHref(href: string | null): string {
  const code = href === null ? undefined : /^\s*javascript:([^]*)/i.exec(href)?.[1];
  try {
    return decodeURIComponent(code ?? '');
  } catch {
    return code ?? '';
  }
}

export function readHandler(code: string): Handler {
  const values: string[] = [];
  if (code.length > MAX_HANDLER_CHARS) return { names: [], values, targets: [], joins: false };
  const shape = code
    .replace(NOISE, '')
    .replace(LITERAL, (_, single?: string, double?: string, template?: string, number?: string) => {
      const value = single ?? double ?? template ?? number;
      if (value !== undefined) values.push(unescape(value));
      return value === undefined ? '' : SLOT;
    })
    .replace(/\b(?:return|new|var|else)\b|\n/g, ';')
    .replace(/\s+/g, '');
  const slotsIn = (text: string): number => text.split(SLOT).length - 1;
  const targets = [...shape.matchAll(MOVE)].map(({ index, 1: slots = '' }) => {
    const first = slotsIn(shape.slice(0, index));
    return values.slice(first, first + slotsIn(slots)).join('');
  });
  const names = (shape.match(USED_NAME) ?? []).filter((name) => !KEYWORD.test(name));
  return { names, values, targets: targets.filter((target) => target.trim() !== ''), joins: /§\+|\+§/.test(shape) };
}

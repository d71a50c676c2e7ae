import { hasKnownSuffix } from '../rules/host-names.ts';

const HOST = /^(\[[\da-f:.]+\]|[\p{L}\p{N}_.-]{1,253})(:\d{1,5})?(?:[/?#]|$)/iu;
const ONLY_A_HOST = /^(\w+:\/\/)?[^/?*]+\/?$/;
const URL_AS_VALUE = /=https?(:|%3A)/i;

export type Resembles = (text: string) => boolean;

/** Begins like an address, with or without its scheme. `report.pdf` and `1.5` do not. */
export function resemblesUrl(text: string): boolean {
  if (/^https?:\/\/\S/i.test(text)) return true;
  const [, host, port] = HOST.exec(text) ?? [];
  if (!host) return false;
  if (host.startsWith('[') || host === 'localhost' || /^\d+(\.\d+){3}$/.test(host)) return true;
  return /\p{L}/u.test(host) && (port !== undefined || hasKnownSuffix(host));
}

/** Whether the text is only words, with nothing like a URL in it. */
export function isProse(text: string): boolean {
  const isOneWord = !/\s/.test(text);
  return !/:\/|\/\/|^\w+:\S/.test(text) && !(isOneWord && /[/*]|\.\S/.test(text));
}

/** Splits pasted text at each space, comma or semicolon that stands between two addresses. */
export function splitAddresses(line: string, resembles: Resembles): string[] {
  const parts: string[] = [];
  for (const word of line.split(/\s+/).flatMap((text) => splitAtCommas(text, resembles))) {
    const bare = withoutPunctuation(word);
    if (parts.length === 0 || resembles(bare) || /^\w+:\/\//.test(bare)) parts.push(word);
    else parts[parts.length - 1] += ` ${word}`;
  }
  // A final comma or semicolon may be part of a lone URL, but in a series it is a separator.
  return parts.length > 1 ? parts.map((part) => part.replace(/\s?[,;]$/, '')).filter(Boolean) : parts;
}

function withoutPunctuation(word: string): string {
  return word.replace(/^["'<“]|["'>”]?[,;]?$/g, '');
}

/** Splits `a.org,b.org` and `a.org/x,http://b.org`, but not `a.org/x,b.org` or `?to=http://a.org/,http://b.org/`. */
function splitAtCommas(word: string, resembles: Resembles): string[] {
  const parts: string[] = [];
  let followsHost = false;
  let isInList = false;
  for (const piece of word.split(/(?<=[,;])/)) {
    const bare = withoutPunctuation(piece);
    const isAddress: boolean = followsHost ? resembles(bare) : /^https?:\/\//i.test(bare);
    const begins: boolean = parts.length === 0 || (isAddress && !isInList);
    if (begins) parts.push(piece);
    else parts[parts.length - 1] += piece;
    followsHost = begins && ONLY_A_HOST.test(bare);
    isInList ||= URL_AS_VALUE.test(piece);
  }
  return parts;
}

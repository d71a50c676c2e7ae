import { parse } from 'tldts';

const HOST = /^(\[[\da-f:.]+\]|[\p{L}\p{N}_.-]{1,253})(:\d{1,5})?(?:[/?#]|$)/iu;

/** Begins like an address, with or without its scheme. `report.pdf` and `1.5` do not. */
export function resemblesUrl(text: string): boolean {
  if (/^https?:\/\/\S/i.test(text)) return true;
  const [, host, port] = HOST.exec(text) ?? [];
  if (!host) return false;
  if (host.startsWith('[') || host === 'localhost' || /^\d+(\.\d+){3}$/.test(host)) return true;
  if (!/\p{L}/u.test(host)) return false;
  const isReserved = /\.(test|example|invalid|localhost|local|internal|lan)$/i.test(host);
  return port !== undefined || isReserved || (host.includes('.') && parse(host).isIcann === true);
}

/** Words, with nothing of an address about them. */
export function isMereWords(text: string): boolean {
  return !/:\/|\/\/|^\w+:\S|^\S+[./]\S+$/.test(text);
}

/** Splits pasted text at each space, comma or semicolon that stands between two addresses. */
export function splitAddresses(line: string, resembles: (text: string) => boolean): string[] {
  const parts: string[] = [];
  for (const word of line.split(/\s+/).flatMap((text) => splitAtCommas(text, resembles))) {
    const bare = word.replace(/[,;]$/, '').replace(/^["'<“](.*)["'>”]$/, '$1');
    if (parts.length === 0 || resembles(bare) || /^\w+:\/\//.test(bare)) parts.push(word);
    else parts[parts.length - 1] += ` ${word}`;
  }
  // A mark at the very end may belong to a lone address, but not where the line is a series.
  return parts.length > 1 ? parts.map((part) => part.replace(/\s?[,;]$/, '')).filter(Boolean) : parts;
}

/** In a query, a comma and another URL may well be a parameter's value. */
function splitAtCommas(word: string, resembles: (text: string) => boolean): string[] {
  const parts: string[] = [];
  let place: 'none' | 'host' | 'path' | 'address in query' = 'none';
  for (const piece of word.split(/(?<=[,;])/)) {
    const bare = piece.replace(/^["'<]|["'>]?[,;]?$/g, '');
    const begins: boolean =
      place === 'none' || (place === 'host' ? resembles(bare) : place === 'path' && /^https?:\/\//i.test(bare));
    if (begins) parts.push(piece);
    else parts[parts.length - 1] += piece;
    if (/=https?(:|%3A)/i.test(piece) || (!begins && place === 'address in query')) place = 'address in query';
    else place = begins && /^(\w+:\/\/)?[^/?]*\/?$/.test(bare) ? 'host' : 'path';
  }
  return parts;
}

import { nameEncoding, type ListOptions, type ParsedList } from '../../../shared/lists.ts';
import { CrawldeckError, toProblem, toWarning, type WarningCode } from '../../../shared/problem.ts';
import { decodeBody, encodingOfLabel } from '../../page/decode.ts';
import type { Item, ListKind } from './lines.ts';
import { readItems } from './table.ts';

export const MAX_LIST_BYTES = 16 * 2 ** 20;
/** A file with this many bad lines is not a list, and naming more helps no one. The same goes for other remarks. */
export const MAX_LIST_PROBLEMS = 1000;
const MAX_QUOTED_CHARS = 200;
/** The code fence around a list that was copied from a chat, and the rule under a Markdown table's header. */
const DECORATION = /^[ \t]*(?:(?:```|~~~)\w*[ \t]*|(?:\||---)[-|: ]*)$/gm;

interface ListText {
  text: string;
  encoding: string | null;
  isGuess: boolean;
}

/** Reads a plain list, a table or JSON. Throws only where the whole file is too large, or is none of these. */
export function readList(source: Uint8Array | string, file: string, kind: ListKind, options: ListOptions): ParsedList {
  const { text, encoding, isGuess } = listText(source, file, options.encoding);
  const { items, ...reading } = readItems(text, file, kind, options.column);
  const list: ParsedList = { entries: [], ...reading, leftOut: [], leftOutTotal: 0, encoding };
  const seen = new Set<string>();
  let untoldGuess = isGuess && encoding;

  const leaveOut = ({ line, text, leftOut: reason = 'repeat' }: Item): void => {
    if (list.leftOutTotal++ < MAX_LIST_PROBLEMS) list.leftOut.push({ line, text: quoted(text), reason });
  };
  const warn = (code: WarningCode, { line, text }: Item, facts = {}): void => {
    const hasRoom = list.warnings.length < MAX_LIST_PROBLEMS;
    if (hasRoom) list.warnings.push(toWarning(code, { file, line, text: quoted(text), ...facts }));
  };
  const add = (item: Item): void => {
    if (untoldGuess && /\P{ASCII}/u.test(item.text)) {
      warn('encoding-guessed', item, { encoding: nameEncoding(untoldGuess) });
      untoldGuess = false;
    }
    if (item.text.includes('\ufffd')) throw new CrawldeckError('broken-letters', { text: quoted(item.text) });
    const { text: entry, identity } = kind.read(item.text);
    if (seen.has(identity)) return leaveOut(item);
    seen.add(identity);
    list.entries.push({ text: entry, note: item.note, line: item.line });
    if (item.doubt) warn(item.doubt, item);
  };

  for (const item of items) {
    try {
      if (item.leftOut) leaveOut(item);
      else add(item);
    } catch (error) {
      const { code, facts } = toProblem(error);
      list.problems.push(toProblem(new CrawldeckError('bad-line', { ...facts, cause: code, line: item.line, file })));
      if (list.problems.length >= MAX_LIST_PROBLEMS) break;
    }
  }
  return list;
}

/** Shortened, and without the password of an address. */
function quoted(text: string): string {
  return text
    .trim()
    .replace(/\/\/[^/\s]*@/g, '//')
    .slice(0, MAX_QUOTED_CHARS);
}

/** With LF for every line end, and without the zero-width characters that come along with pasted text. */
function listText(source: Uint8Array | string, file: string, label: string | undefined): ListText {
  if (Buffer.byteLength(source) > MAX_LIST_BYTES)
    throw new CrawldeckError('file-too-large', { file, maxBytes: MAX_LIST_BYTES });
  const charset = label === undefined ? '' : encodingOfLabel(label);
  if (charset === null) throw new CrawldeckError('no-such-encoding', { text: quoted(label ?? '') });
  const { text, ...how } =
    typeof source === 'string'
      ? { text: source, encoding: null, isGuess: false }
      : decodeBody(source, `text/plain; charset=${charset}`, { isList: true });
  if (text.includes('\0') || /^(%PDF-|\{\\rtf)/.test(text)) throw new CrawldeckError('not-a-text-file', { file });
  const plain = text.replace(/\r\n?/g, '\n').replace(/[\ufeff\u200b]/g, '');
  return { ...how, text: plain.replace(DECORATION, '') };
}

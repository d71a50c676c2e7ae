import { Parser } from 'htmlparser2';
import { StringDecoder } from 'node:string_decoder';
import { decodeBody } from '../decode.ts';
import { MAX_DOCUMENT_NESTING_LEVELS } from '../limits.ts';
import { damaged, nestedTooDeeply } from './unread.ts';

export type Attributes = Record<string, string>;

/** `name` has no prefix, since a writer may choose any. `written` has it. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes, written: string): void;
  text?(text: string): void;
  close?(name: string): void;
  /** Asked now and then. True ends the walk. */
  isDone?(): boolean;
}

const PIECE_BYTES = 64 * 1024;
const NOT_UTF8 = /^(?:\xff\xfe|\xfe\xff|<\0|[^>]*encoding\s*=\s*["'](?!utf-?8))/i;

const localName = (written: string): string => written.slice(written.indexOf(':') + 1);

/** An attribute under any prefix, such as `w:val` for `val`. */
export function prefixed(attributes: Attributes, name: string): string | undefined {
  for (const written in attributes) if (written.endsWith(`:${name}`)) return attributes[written];
  return undefined;
}

function* piecesOf(bytes: Buffer): Generator<string> {
  if (NOT_UTF8.test(bytes.toString('latin1', 0, 100))) return yield decodeBody(bytes, 'application/xml').text;
  const decoder = new StringDecoder();
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield decoder.write(bytes.subarray(at, at + PIECE_BYTES));
}

/** No document type is read, so no entity expands and nothing outside the file is fetched. */
export function walkXml(bytes: Buffer, visitor: XmlVisitor): void {
  let [depth, hasRoot] = [0, false];
  const parser = new Parser(
    {
      onopentag(written, attributes) {
        if (++depth > MAX_DOCUMENT_NESTING_LEVELS) throw nestedTooDeeply();
        hasRoot = true;
        visitor.open?.(localName(written), attributes, written);
      },
      ontext: (text) => visitor.text?.(text),
      onclosetag(written) {
        depth--;
        visitor.close?.(localName(written));
      },
    },
    { xmlMode: true },
  );
  for (const piece of piecesOf(bytes)) {
    parser.write(piece);
    if (visitor.isDone?.()) return;
  }
  if (!hasRoot) throw damaged('a part is not XML');
  parser.end();
}

export interface XmlElement {
  name: string;
  parent: string;
  attributes: Attributes;
  /** Up to its first child. */
  text: string;
}

/** Ends the reading of a list, such as a book's chapters, that is far longer than any real one. */
const MAX_LISTED_ELEMENTS = 200_000;

/** The elements with these names, in order. It is for the parts that describe a document, not for its text. */
export function elementsOf(bytes: Buffer, ...names: string[]): XmlElement[] {
  const elements: XmlElement[] = [];
  const path: string[] = [];
  let current: XmlElement | undefined;
  walkXml(bytes, {
    open(name, attributes) {
      current = names.includes(name) ? { name, parent: path.at(-1) ?? '', attributes, text: '' } : undefined;
      if (current) elements.push(current);
      path.push(name);
    },
    text(text) {
      if (current) current.text += text;
    },
    close() {
      path.pop();
      current = undefined;
    },
    isDone: () => elements.length >= MAX_LISTED_ELEMENTS,
  });
  return elements;
}

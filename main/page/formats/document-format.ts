import type { DocumentText } from '../documents/text.ts';
import { asUnread, damaged } from '../documents/unread.ts';
import { mediaTypeOf } from '../sniff.ts';
import type { Body, Format, FormatTable } from './body.ts';

export interface DocumentRow extends Omit<Format, 'parse'> {
  /** Its first line is no title, as in a spreadsheet. Its file name serves instead. */
  isUntitled?: boolean;
  /** Imports its reader, so that a crawl which meets no such file never loads it. Resolves to false if it is no document. */
  read(body: Body, text: DocumentText, table: FormatTable): Promise<unknown>;
}

function rethrow(error: unknown): never {
  throw asUnread(error);
}

/** Makes a row of the table from a reader of paragraphs. Whatever goes wrong in it becomes the file's reason. */
export function documentFormat({ read, confirms, isUntitled, ...row }: DocumentRow): Format {
  return {
    isCompressed: true,
    isAttachment: true,
    ...row,
    confirms: confirms && ((body) => confirms(body).catch(rethrow)),
    async parse(body, table) {
      const { DocumentText } = await import('../documents/text.ts');
      const text = new DocumentText(body.task.url, body.task.keepsCells);
      const hasText = await read(body, text, table).catch(rethrow);
      return hasText === false ? { kind: 'not-text' } : { kind: 'page', page: text.toPage(!isUntitled) };
    },
  };
}

/** A file that has the type or the name of one of these formats, and first bytes of none. A page in its place is read. */
export function misnamedFile(formats: Format[]): Format {
  const claims = formats.flatMap(({ type, download }) => (download && type !== 'zip' ? [download] : []));
  return {
    matches(body) {
      const type = mediaTypeOf(body.contentType);
      if (body.sniffed !== 'other' && (body.sniffed !== 'text' || type === 'text/plain')) return false;
      return claims.some(({ types, paths }) => types?.test(type) || paths.test(body.name));
    },
    parse() {
      throw damaged('it does not begin as its format does');
    },
  };
}

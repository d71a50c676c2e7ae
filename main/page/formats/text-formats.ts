// The documents that are text. CSV and Markdown have no first bytes of their own, so a type or a name must tell.
import { decodeBody } from '../decode.ts';
import { isDownload } from '../file-name.ts';
import { isBinary, mediaTypeOf } from '../sniff.ts';
import type { Body } from './body.ts';
import { documentFormat } from './document-format.ts';

const START_BYTES = 1024;
const WEB_PAGE = /^(?:<!--.*?-->\s*)?<(?:!doctype|html|head|script|\?xml)/is;
/** What servers and frameworks add to every response, whatever the file is in. */
const DEFAULT_CHARSET = /charset\s*=\s*["']?(?:utf-?8|iso-8859-1)\b/i;

const CSV = { types: /[/-](?:csv|(?:comma|tab)-separated-values)$/, paths: /\.[ct]sv$/i };
const MARKDOWN = { types: /^text\/(?:x-)?(?:web-)?markdown$/, paths: /\.(?:md|markdown)$/i };

const startOf = ({ bytes }: Body): string => bytes.toString('latin1', 0, START_BYTES);

function textOf({ task, contentType }: Body): string {
  const declared = DEFAULT_CHARSET.test(contentType ?? '') ? '' : (contentType ?? '');
  return decodeBody(task.body, `text/plain; ${declared}`).text;
}

/** A code host's page about `README.md` has the file's name, and an expired download answers with a page too. */
function isTextOf(body: Body, { types, paths }: typeof CSV): boolean {
  const type = mediaTypeOf(body.contentType);
  if (/html/.test(type) && !isDownload(body.task.headers)) return false;
  if (!types.test(type) && !paths.test(body.name)) return false;
  return body.sniffed !== 'pdf' && !isBinary(body.task.body, body.contentType) && !WEB_PAGE.test(startOf(body));
}

/** Windows calls a CSV file `vnd.ms-excel`, and "export to Excel" often makes one that is named `.xls`. */
const CSV_OR_EXCEL = { types: new RegExp(`${CSV.types.source}|excel$`), paths: /\.(?:[ct]sv|xls)$/i };

const csv = documentFormat({
  type: 'csv',
  download: CSV,
  isCompressed: false,
  isUntitled: true,
  matches: (body) => isTextOf(body, CSV_OR_EXCEL) && !startOf(body).startsWith('<'),
  read: async (body, text) => (await import('../documents/csv.ts')).read(textOf(body), text),
});

const markdown = documentFormat({
  type: 'md',
  download: MARKDOWN,
  isCompressed: false,
  // Sites publish it as they do pages, often as a second form of each.
  isAttachment: false,
  matches: (body) => isTextOf(body, MARKDOWN),
  read: async (body, text) => (await import('../documents/markdown.ts')).read(textOf(body), text),
});

const hwpml = documentFormat({
  type: 'hwp',
  matches: (body) => /^<\?xml[^>]*>\s*(?:<!DOCTYPE HWPML|<HWPML\b)/.test(startOf(body)),
  read: async (body, text) => (await import('../documents/hwpx.ts')).readHwpml(body.bytes, text),
});

export const textFormats = [csv, markdown, hwpml];

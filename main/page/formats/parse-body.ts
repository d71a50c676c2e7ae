import { givenFileName, isDownload } from '../file-name.ts';
import { applyHeaders } from '../headers.ts';
import type { FileFacts, ReadTask } from '../page.ts';
import { Body, type Format, type ParsedBody } from './body.ts';
import { compoundFormats } from './compound-formats.ts';
import { misnamedFile } from './document-format.ts';
import { html } from './html.ts';
import { jsonFeed } from './json-feed.ts';
import { pdf } from './pdf.ts';
import { plainText } from './plain-text.ts';
import { script } from './script.ts';
import { gzippedSitemap, sitemap } from './sitemap.ts';
import { stylesheet } from './stylesheet.ts';
import { textFormats } from './text-formats.ts';
import { zipFormats } from './zip-formats.ts';

const containerFormats = [...zipFormats, ...compoundFormats];

/** The first format that matches a body parses it. A new format is a file in this folder and an entry here. */
const FORMATS: Format[] = [
  ...containerFormats,
  stylesheet,
  script,
  pdf,
  ...textFormats,
  misnamedFile(containerFormats),
  gzippedSitemap,
  jsonFeed,
  sitemap,
  plainText,
  html,
];

async function formatOf(body: Body): Promise<Format | undefined> {
  for (const format of FORMATS) {
    if (format.matches(body) && (!format.confirms || (await format.confirms(body)))) return format;
  }
  return undefined;
}

/** Some servers send `inline; filename="index.html"` with every page, so a name alone makes no attachment. */
function fileFactsOf(body: Body, { type, isAttachment }: Format): FileFacts | undefined {
  const { headers } = body.task;
  const attached = isAttachment || isDownload(headers) || (type === 'pdf' && givenFileName(headers) !== '');
  return type || attached ? { type: type ?? 'html', name: body.name, isAttachment: attached } : undefined;
}

async function parse(body: Body): Promise<ParsedBody> {
  const format = await formatOf(body);
  if (!format) return { kind: 'not-text' };
  const parsed = await format.parse(body, { parse, isReadablePath });
  const file = fileFactsOf(body, format);
  if (parsed.kind === 'page' && file) {
    parsed.page.file = file;
    if (file.isAttachment) parsed.page.title ||= file.name;
  }
  return parsed;
}

/** Throws where the body cannot be read: an `UnreadError`, if it can say why. */
export async function parseBody(task: ReadTask): Promise<ParsedBody> {
  const parsed = await parse(new Body(task));
  if (parsed.kind === 'page') applyHeaders(parsed.page, task);
  return parsed;
}

export const isReadableType = (type: string): boolean => FORMATS.some(({ download }) => download?.types?.test(type));
export const isReadablePath = (path: string): boolean => FORMATS.some(({ download }) => download?.paths.test(path));

/** By a type and a name alone, before the body is there. */
export function isAttachmentFormat(type: string, name: string): boolean {
  return (
    !/html/.test(type) &&
    FORMATS.some(
      ({ isAttachment, download }) => isAttachment && (download?.types?.test(type) || download?.paths.test(name)),
    )
  );
}

export const isFormatType = (name: string): boolean => FORMATS.some(({ type }) => type === name);

/** Formats that share a container, as DOCX and XLSX do, are not told apart. */
export function documentTypeOf(task: ReadTask): string | undefined {
  const body = new Body(task);
  return FORMATS.find((format) => format.type && format !== plainText && format.matches(body))?.type;
}

/** Whether its text must be taken out of it to be shown, as that of HTML and plain text need not. */
export const isDocument = (task: ReadTask): boolean => documentTypeOf(task) !== undefined;

export function isCompressedFormat(task: ReadTask): boolean {
  const body = new Body(task);
  return FORMATS.some((format) => format.isCompressed && format.matches(body));
}

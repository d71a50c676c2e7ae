import type { getDocumentProxy } from 'unpdf';
import { toDate } from '../dates.ts';
import { encrypted } from '../documents/unread.ts';
import { MAX_PDF_PAGES } from '../limits.ts';
import { LinkList } from '../links.ts';
import type { ParsedPage } from '../page.ts';
import { pageOfText, titleIn } from '../text-page.ts';
import { PLAIN_RUN, RunList, toField, toLanguage } from '../text.ts';
import type { Format } from './body.ts';
import { CharacterMaps } from './character-maps.ts';
import { joinAcrossPages, joinWithinPage, withoutHyphenation } from './pdf-breaks.ts';
import { hasNoText } from './pdf-no-text.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type PdfPage = Awaited<ReturnType<Pdf['getPage']>>;

/** A line that is further below the last than this many font heights begins a paragraph. */
export const PARAGRAPH_GAP = 1.7;
/** What authoring tools write where the author gave no title. */
const NO_TITLE = /^untitled$|^microsoft \w+ - |\.(?:docx?|pptx?|hwpx?|dvi|indd|pdf)$/i;

export const pdf: Format = {
  type: 'pdf',
  download: { types: /^application\/(x-)?pdf$/, paths: /\.pdf$/i },
  isCompressed: true,
  matches: ({ sniffed }) => sniffed === 'pdf',
  parse: async ({ task }) => ({ kind: 'page', page: await parsePdf(task.body, task.url) }),
};

/** Throws where the file is damaged or needs a password. */
export async function withPdf<Result>(body: Uint8Array, read: (document: Pdf) => Promise<Result>): Promise<Result> {
  // PDF.js takes long to load, and most crawls meet no PDF.
  const unpdf = await import('unpdf');
  // PDF.js detaches the buffer that it is given, hence the copy, and prints warnings unless silenced.
  const options = { verbosity: 0, BinaryDataFactory: CharacterMaps, cMapPacked: true };
  const document = await unpdf.getDocumentProxy(new Uint8Array(body), options).catch((error: Error) => {
    throw error.name === 'PasswordException' ? encrypted() : error;
  });
  try {
    return await read(document);
  } finally {
    await document.loadingTask.destroy();
  }
}

export const parsePdf = (body: Uint8Array, url: string): Promise<ParsedPage> =>
  withPdf(body, (document) => readDocument(document, url));

/** What its author filled in, such as `Title`. */
export async function fieldsOf(document: Pdf): Promise<(name: string) => string> {
  const info = (await document.getMetadata()).info as Record<string, unknown>;
  return (name) => (typeof info[name] === 'string' ? toField(info[name]) : '');
}

async function readDocument(document: Pdf, url: string): Promise<ParsedPage> {
  const text = new RunList();
  const links = new LinkList(url);
  let firstLine = '';
  let pagesRead = 0;
  /** The last page's paragraphs wait for the next, which may finish one of them. */
  let waiting: string[] = [];
  const addWaiting = (): void => {
    for (const paragraph of waiting.map(withoutHyphenation)) {
      if (text.runs.length === 0) firstLine = titleIn(paragraph);
      text.add(paragraph, PLAIN_RUN);
      text.endBlock();
    }
  };
  while (pagesRead < Math.min(document.numPages, MAX_PDF_PAGES) && !text.isFull) {
    const page = await document.getPage(++pagesRead);
    const paragraphs = await paragraphsOf(page);
    joinAcrossPages(waiting, paragraphs);
    addWaiting();
    waiting = paragraphs;
    for (const annotation of (await page.getAnnotations()) as { url?: string }[]) {
      if (annotation.url) links.addHref(annotation.url);
    }
    page.cleanup();
  }
  addWaiting();
  const field = await fieldsOf(document);
  const title = field('Title');
  return {
    ...pageOfText(title && !NO_TITLE.test(title) ? title : firstLine, text.runs),
    description: field('Subject'),
    keywords: field('Keywords'),
    language: toLanguage(field('Language')),
    date: toDate(field('CreationDate')) ?? toDate(field('ModDate')),
    links: links.links,
    hasNoText: hasNoText(text.runs.map((run) => run.text)),
    cut: { ...links.cut, ...(pagesRead < document.numPages ? { pagesCut: pagesRead } : text.cut) },
  };
}

async function paragraphsOf(page: PdfPage): Promise<string[]> {
  const paragraphs: string[] = [];
  let paragraph = '';
  let baseline = 0;
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item)) continue;
    if (item.str.trim()) {
      const y = Number(item.transform[5]);
      if (paragraph && Math.abs(baseline - y) > PARAGRAPH_GAP * item.height) {
        paragraphs.push(paragraph);
        paragraph = '';
      }
      baseline = y;
    }
    paragraph += item.hasEOL ? `${item.str}\n` : item.str;
  }
  return joinWithinPage([...paragraphs, paragraph].map((text) => text.trim()).filter(Boolean));
}

// The formats that are ZIP files. They are told apart by their entries, never by a type or a name.
import { nestedTooDeeply } from '../documents/unread.ts';
import { MAX_ARCHIVE_LEVELS } from '../limits.ts';
import { Body, type Format } from './body.ts';
import { documentFormat, type DocumentRow } from './document-format.ts';

const zipFormat = (row: Omit<DocumentRow, 'matches'>): Format =>
  documentFormat({ ...row, matches: ({ signature }) => signature === 'zip' });

async function has(body: Body, name: string): Promise<boolean> {
  return (await body.zip).has(name);
}

async function says(body: Body, name: string, pattern: RegExp): Promise<boolean> {
  return (await has(body, name)) && pattern.test((await (await body.zip).read(name)).toString('latin1', 0, 2 ** 20));
}

/** The main part nearly always has its usual name. If not, its content type tells. */
const isOffice = (usualName: string, type: RegExp) => async (body: Body) =>
  (await has(body, usualName)) || says(body, '[Content_Types].xml', type);

const docx = zipFormat({
  type: 'docx',
  download: { types: /wordprocessingml|ms-word\./, paths: /\.do[ct][xm]$/i },
  confirms: isOffice('word/document.xml', /(?:wordprocessingml|ms-word)\.[\w.]{0,40}\.main\+xml/),
  read: async (body, text) => (await import('../documents/docx.ts')).read(await body.zip, text),
});

const pptx = zipFormat({
  type: 'pptx',
  download: { types: /presentationml|ms-powerpoint\./, paths: /\.p(?:pt|ps|ot)[xm]$/i },
  confirms: isOffice('ppt/presentation.xml', /(?:presentationml|ms-powerpoint)\.[\w.]{0,40}\.main\+xml/),
  read: async (body, text) => (await import('../documents/pptx.ts')).read(await body.zip, text),
});

const xlsx = zipFormat({
  type: 'xlsx',
  download: { types: /spreadsheetml|ms-excel\./, paths: /\.xl[st][xm]$/i },
  isUntitled: true,
  confirms: isOffice('xl/workbook.xml', /(?:spreadsheetml|ms-excel)\.[\w.]{0,40}\.main\b/),
  read: async (body, text) => (await import('../documents/xlsx.ts')).read(await body.zip, text),
});

const hwpx = zipFormat({
  type: 'hwpx',
  download: { types: /hwpx|hwp\+zip/, paths: /\.hwpx$/i },
  confirms: async (body) => (await has(body, 'Contents/section0.xml')) || says(body, 'mimetype', /hwp\+zip/),
  read: async (body, text) => (await import('../documents/hwpx.ts')).read(await body.zip, text),
});

const epub = zipFormat({
  type: 'epub',
  download: { types: /epub/, paths: /\.epub$/i },
  confirms: async (body) =>
    (await says(body, 'mimetype', /epub/)) || says(body, 'META-INF/container.xml', /oebps-package/),
  read: async (body, text) => (await import('../documents/epub.ts')).read(await body.zip, text),
});

function openDocument(letter: string, name: string, kind: 'text' | 'spreadsheet' | 'slides'): Format {
  const mediaType = new RegExp(`opendocument\\.${name}`);
  return zipFormat({
    type: `od${letter}`,
    download: { types: mediaType, paths: new RegExp(`\\.o[dt]${letter}$`, 'i') },
    isUntitled: kind === 'spreadsheet',
    confirms: (body) => says(body, 'mimetype', mediaType),
    read: async (body, text) => (await import('../documents/open-document.ts')).read(await body.zip, text, kind),
  });
}

/** A program's or another application's file, whose licences and help pages are not what it was linked for. */
const NOT_ARCHIVES = ['META-INF/MANIFEST.MF', 'AndroidManifest.xml', '[Content_Types].xml'];
/** These have no text of their own. */
const LISTS_OF_URLS = /\.(?:xml|rss|atom|gz)$/i;

const archive = zipFormat({
  type: 'zip',
  download: { paths: /\.zip$/i },
  isUntitled: true,
  async read(body, text, table) {
    const zip = await body.zip;
    if (NOT_ARCHIVES.some((name) => zip.has(name))) return false;
    if (body.depth >= MAX_ARCHIVE_LEVELS) throw nestedTooDeeply();
    return (await import('../documents/archive.ts')).read(zip, text, {
      wants: (name) => table.isReadablePath(name) && !LISTS_OF_URLS.test(name),
      async parse(name, bytes) {
        // With no address, a page's relative links lead nowhere, as they should.
        const task = { ...body.task, url: 'about:blank', headers: [], body: bytes, sitemap: false, assets: false };
        const parsed = await table.parse(new Body(task, { archive: body, name }));
        return parsed.kind === 'page' ? parsed.page : null;
      },
    });
  },
});

export const zipFormats = [
  docx,
  pptx,
  xlsx,
  hwpx,
  epub,
  openDocument('t', 'text', 'text'),
  openDocument('s', 'spreadsheet', 'spreadsheet'),
  openDocument('p', 'presentation', 'slides'),
  openDocument('g', 'graphics', 'slides'),
  archive,
];

import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { docxOf, xlsxOf, zipOf } from '../../../main/demo/documents.ts';
import { Inflater } from '../../../main/page/documents/inflater.ts';
import { UnreadError } from '../../../main/page/documents/unread.ts';
import { Zip } from '../../../main/page/documents/zip.ts';
import { parseBody } from '../../../main/page/formats/parse-body.ts';
import { MAX_TEXT_CHARS } from '../../../main/page/limits.ts';
import { pdfOf, taskOf } from '../tasks.ts';
import {
  biff,
  biffString,
  compoundOf,
  epubOf,
  f64,
  hwpOf,
  hwpParagraphs,
  openDocumentOf,
  u16,
  u32,
  workbookOf,
  writers,
} from './files.ts';
import { open, outcomeOf } from './reading.ts';

const MIB = 2 ** 20;
const words = hwpParagraphs('Words');

/** Changes every entry of a ZIP file's directory. */
async function patched(zip: Promise<Buffer>, patch: (entry: Buffer) => void) {
  const file = await zip;
  for (let at = 0; (at = file.indexOf('PK\x01\x02', at + 1, 'latin1')) > 0;) patch(file.subarray(at));
  return file;
}

function withNumber(file: Buffer, offset: (file: Buffer) => number, value: number) {
  file.writeInt32LE(value, offset(file));
  return file;
}
const directoryOf = (file: Buffer) => 512 * (file.readInt32LE(48) + 1);
const nested = async (levels: number): Promise<Buffer> =>
  zipOf(levels > 1 ? { 'a.zip': await nested(levels - 1) } : { 'a.docx': await docxOf(['Deep']) });

test.each<[string, string, () => Uint8Array | Promise<Buffer>]>([
  ['HWP with a password', 'encrypted', () => hwpOf([words], 3)],
  ['DOCX with a password', 'encrypted', () => compoundOf({ EncryptionInfo: 'x', EncryptedPackage: 'x' })],
  ['XLS with a password', 'encrypted', () => compoundOf({ Workbook: workbookOf([biff(0x2f, u16(1))], []) })],
  [
    'ODT with a password',
    'encrypted',
    () => openDocumentOf('text', '', { 'META-INF/manifest.xml': '<manifest:encryption-data/>' }),
  ],
  [
    'HWPX with a password',
    'encrypted',
    () => zipOf({ 'Contents/section0.xml': '?', 'META-INF/manifest.xml': '<odf:encryption-data/>' }),
  ],
  [
    'HWPX for distribution',
    'unsupported-format',
    () =>
      zipOf({
        'Contents/section0.xml': '?',
        'Contents/content.hpf': '<opf:package hpf:distribution="1"/>',
        'META-INF/manifest.xml': '<odf:encryption-data/>',
      }),
  ],
  [
    'PDF with a password',
    'encrypted',
    () => {
      const hash = `<${'ab'.repeat(32)}>`;
      const lock = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${hash} /U ${hash} >>`;
      return Buffer.from(pdfOf([[700, 'Map']]).replace('/Root', `${lock} /Root`));
    },
  ],
  [
    'EPUB with DRM',
    'encrypted',
    () => epubOf(['?'], { 'META-INF/encryption.xml': '<CipherReference URI="book/text/c%200.xhtml"/>' }),
  ],
  ['ZIP with a password', 'encrypted', () => patched(zipOf({ 'a.txt': 'secret' }), (entry) => (entry[8]! |= 1))],
  ['DOC', 'unsupported-format', () => compoundOf({ WordDocument: 'x' })],
  ['HWP 3', 'unsupported-format', () => Buffer.from('HWP Document File V3.00 \x1a\x01\x02')],
  ['half a DOCX', 'unreadable', async () => (await docxOf(['Words'])).subarray(0, 500)],
  ['half an HWP', 'unreadable', () => hwpOf([hwpParagraphs('가'.repeat(9000))], 0).subarray(0, 9000)],
  ['anything else of that name', 'unreadable', () => Buffer.alloc(900)],
  [
    'sectors in a loop',
    'unreadable',
    () => withNumber(hwpOf([words]), (file) => 512 + 4 * file.readInt32LE(48), hwpOf([words]).readInt32LE(48)),
  ],
  ['a directory in a loop', 'unreadable', () => withNumber(hwpOf([words]), (file) => directoryOf(file) + 128 + 68, 1)],
  ['XML nested without end', 'unreadable', () => openDocumentOf('text', '<text:p>'.repeat(5000))],
  [
    'a part that hides its size',
    'unreadable',
    () => patched(docxOf(['Words']), (entry) => entry.writeUInt32LE(20, 24)),
  ],
  [
    'a part that declares 2 GB',
    'too-large-unpacked',
    () => patched(docxOf(['Words']), (entry) => entry.writeUInt32LE(2 ** 31, 24)),
  ],
  ['an HWP bomb', 'too-large-unpacked', () => hwpOf([Buffer.alloc(40 * MIB)])],
  ['three archives deep', 'page', () => nested(3)],
  ['four archives deep', 'unreadable', () => nested(4)],
  ['a ZIP of photos', 'not-text', () => zipOf({ 'a.jpg': 'x' })],
  ['a Java program', 'not-text', () => zipOf({ 'META-INF/MANIFEST.MF': '', 'LICENSE.txt': 'Terms' })],
])('%s: %s', async (_, outcome, make) => {
  expect(await outcomeOf(make(), 'a.hwp')).toBe(outcome);
});

test('text past the limit is dropped, and the page says so', async () => {
  const page = await open(xlsxOf(Array.from({ length: 50 }, () => ['word '.repeat(20_000)])));

  expect(page.cut).toEqual({ textCut: MAX_TEXT_CHARS });
});

describe('a ZIP file', () => {
  test('has each file under its name, and counts those that cannot be read', async () => {
    const page = await open(
      zipOf({
        'a/locked.hwp': hwpOf([words], 3),
        'a/notice.hwp': hwpOf([words]),
        '__MACOSX/a/._notice.hwp': 'x',
        'map.pdf': pdfOf([[700, 'Map']]),
        'list.csv': 'a,b',
        'index.html': '<a href="other.html">Other</a>',
        'photo.jpg': 'x',
      }),
    );

    expect(page.lines.join(' ')).toBe(
      '# a/locked.hwp # a/notice.hwp Words # map.pdf Map # list.csv a | b # index.html Other photo.jpg',
    );
    expect(page).toMatchObject({ cut: { filesUnread: 1, firstUnread: 'a/locked.hwp' }, hrefs: ['http://x.org/cited'] });
  });

  test('may have names in EUC-KR', async () => {
    const name = iconv.encode('붙임/공고문.txt', 'euc-kr');
    const file = patched(zipOf({ ['x'.repeat(name.length)]: '본문' }), (entry) => {
      entry[9] = 0;
      name.copy(entry, 46);
    });

    expect((await open(file)).lines).toEqual(['# 붙임/공고문.txt', '본문']);
  });

  test('has one budget for all that is in it', async () => {
    const part = hwpOf([Buffer.concat([words, u32(0xfff << 20, 20 * MIB), Buffer.alloc(20 * MIB)])]);

    const page = await open(zipOf({ 'a.hwp': part, 'b.hwp': part }));

    expect(page).toMatchObject({ lines: ['# a.hwp', 'Words', '# b.hwp'], cut: { filesUnread: 1 } });
  });
});

describe('a mutated file is read or gets a reason, and never fails by a fault of the parser', () => {
  const mutations = fc.array(
    fc.tuple(fc.nat(), fc.oneof(fc.constantFrom(0, 1, 2, 0x3c, 0x3e, 0x7f, 0xfe, 0xff), fc.nat(255))),
    { minLength: 1, maxLength: 12 },
  );
  const options = { seed: 20_240_305, numRuns: Number(process.env.FUZZ_RUNS ?? 60) };

  function mutated(original: Uint8Array, changes: [number, number][]) {
    const bytes = Buffer.from(original);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    return bytes;
  }

  async function check(file: Buffer, type: string, { byLibrary = false } = {}) {
    const result = await parseBody(taskOf(file, null, { url: `http://x.org/a.${type}` })).catch(
      (error: unknown) => error,
    );
    if (!(result instanceof Error)) return void expect(result).toHaveProperty('kind');
    expect(result).toBeInstanceOf(UnreadError);
    if (!byLibrary) expect(result.message).not.toMatch(/undefined|is not a function|call stack|Invalid \w+ length/);
  }

  test.each(Object.keys(writers))('the bytes of %s', async (type) => {
    const file = await writers[type]!(['입찰 공고', 'Otters']);

    await fc.assert(
      fc.asyncProperty(mutations, (changes) => check(mutated(file, changes), type, { byLibrary: true })),
      options,
    );
  });

  test.each(['docx', 'xlsx', 'pptx', 'hwpx', 'ods', 'epub'])('a part of %s', async (type) => {
    const zip = await Zip.open(await writers[type]!(['입찰 공고', 'Otters']), new Inflater(0));
    const parts = await Promise.all(zip.names.map(async (name) => [name, await zip.read(name)] as const));

    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...parts), mutations, async ([name, part], changes) =>
        check(await zipOf({ ...Object.fromEntries(parts), [name]: mutated(part, changes) }), type),
      ),
      options,
    );
  });

  test('the records of HWP and XLS', async () => {
    const section = hwpParagraphs('가\t\0\0\0\0\0\0\t나', 'Otters');
    const strings = [
      biff(0xfc, u32(2, 2), biffString('가나')),
      biff(0x3c, biffString('다')),
      biff(0x41e, u16(0), biffString('[$-412]yy"년";0.0%')),
      biff(0xe0, u16(0, 0)),
    ];
    const cells = [
      biff(0xfd, u16(0, 0, 0), u32(1)),
      biff(0x203, u16(1, 0, 0), f64(9)),
      biff(0xbd, Buffer.alloc(18)),
      biff(0x1b6, Buffer.alloc(18)),
      biff(0x3c, u16(0)),
    ];

    await fc.assert(
      fc.asyncProperty(mutations, async (changes) => {
        await check(hwpOf([mutated(section, changes)]), 'hwp');
        await check(compoundOf({ Workbook: mutated(workbookOf(strings, cells), changes) }), 'xls');
      }),
      { ...options, numRuns: 5 * options.numRuns },
    );
  });
});

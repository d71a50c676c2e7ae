// The formats that are compound files, and the files of their age that are recognised but not read.
import { encrypted, unsupported } from '../documents/unread.ts';
import type { Body, Format } from './body.ts';
import { documentFormat } from './document-format.ts';

const isCompound = ({ signature }: Body): boolean => signature === 'compound';

function hasStream(...names: string[]): (body: Body) => Promise<boolean> {
  return (body) => body.compound.then((file) => names.some((name) => file.has(name)));
}

const hwp = documentFormat({
  type: 'hwp',
  download: { types: /hwp/, paths: /\.(?:hwp|hwt|hml)$/i },
  matches: isCompound,
  confirms: hasStream('FileHeader'),
  read: async (body, text) => (await import('../documents/hwp.ts')).read(await body.compound, text, body.inflater),
});

const xls = documentFormat({
  type: 'xls',
  download: { types: /excel$|\/(?:x-)?xls$/, paths: /\.xl[st]$/i },
  isUntitled: true,
  matches: isCompound,
  confirms: hasStream('Workbook', 'Book'),
  read: async (body, text) => (await import('../documents/xls.ts')).read(await body.compound, text),
});

const otherCompound = documentFormat({
  matches: isCompound,
  async read(body) {
    const file = await body.compound;
    // A DOCX, XLSX or PPTX with a password is kept in a compound file.
    if (file.has('EncryptedPackage')) throw encrypted();
    if (file.has('WordDocument')) throw unsupported('DOC');
    if (file.has('PowerPoint Document')) throw unsupported('PPT');
    return false;
  },
});

const refused: Format = {
  matches: ({ signature }) => signature === 'drm' || signature === 'hwp3',
  parse({ signature }) {
    throw signature === 'drm' ? encrypted() : unsupported('HWP 3');
  },
};

export const compoundFormats = [hwp, xls, otherCompound, refused];

// HWP 5, by Hancom's "한글 문서 파일 구조 5.0".
import type { Compound } from './compound.ts';
import { decryptSection } from './hwp-distribution.ts';
import type { Inflater } from './inflater.ts';
import { HwpTable } from './hwp-table.ts';
import { readSummary } from './summary.ts';
import type { DocumentText } from './text.ts';
import { damaged, encrypted } from './unread.ts';

const FLAGS_OFFSET = 36;
const Flag = {
  compressed: 0x1,
  password: 0x2,
  distribution: 0x4,
  drm: 0x10,
  certificate: 0x100,
  certificateDrm: 0x400,
};
const PROTECTED = Flag.password | Flag.drm | Flag.certificate | Flag.certificateDrm;
const Tag = { paragraphText: 67, control: 71, listHeader: 72, table: 77, textArt: 90 };
/** A size that does not fit in the header's 12 bits follows it. */
const LONG_SIZE = 0xfff;

/** The control characters that are one code unit long. The others are eight, and may hold any bytes. */
const isShortControl = (code: number): boolean => code === 0 || code === 10 || code === 13 || code >= 24;
const LONG_CONTROL_BYTES = 16;
/** A tab, a line break, a table or a drawing, a hyphen, and two kinds of space. A field's marks part no word. */
const CONTROL_TEXT: Record<number, string> = { 9: ' ', 10: ' ', 11: ' ', 24: '-', 30: ' ', 31: ' ' };

function paragraphOf(data: Buffer): string {
  let [text, start] = ['', 0];
  for (let at = 0; at + 2 <= data.length;) {
    const code = data.readUInt16LE(at);
    if (code >= 32) at += 2;
    else {
      text += data.toString('utf16le', start, at) + (CONTROL_TEXT[code] ?? '');
      start = at += isShortControl(code) ? 2 : LONG_CONTROL_BYTES;
    }
  }
  return text + data.toString('utf16le', start);
}

function stringAt(data: Buffer, at: number): string {
  return at + 2 > data.length ? '' : data.toString('utf16le', at + 2, at + 2 + 2 * data.readUInt16LE(at));
}

/** A link's command is like `http\://example.org/a\?b;1;0;0;`. */
export function addressInCommand(command: string): string | undefined {
  return /^(?:\\.|[^\\;]){0,8192}/.exec(command)?.[0].replace(/\\(.)/g, '$1');
}

function readControl(data: Buffer, text: DocumentText): void {
  const id = [...data.toString('latin1', 0, 4)].reverse().join('');
  if (id === '%hlk') text.addLink(addressInCommand(stringAt(data, 9)));
  // A word with a gloss printed above it.
  if (id === 'tdut') text.addParagraph(stringAt(data, 4));
}

/** The paragraphs of cells, text boxes, notes and headers follow the paragraph that anchors them, at any depth. */
function readSection(section: Buffer, text: DocumentText): void {
  let table: HwpTable | undefined;
  for (let at = 0; at + 4 <= section.length && !text.isFull;) {
    const header = section.readUInt32LE(at);
    const isLong = header >>> 20 === LONG_SIZE;
    const start = at + (isLong ? 8 : 4);
    at = start + (isLong ? section.readUInt32LE(at + 4) : header >>> 20);
    if (at > section.length) throw damaged('a record is cut short');
    const tag = header & 0x3ff;
    const level = (header >>> 10) & 0x3ff;
    if (table && level < table.level) {
      table.endRow();
      table = undefined;
    }
    if (tag === Tag.paragraphText) (table ?? text).addParagraph(paragraphOf(section.subarray(start, at)));
    else if (tag === Tag.table && text.keepsCells) table ??= new HwpTable(level, text);
    else if (tag === Tag.listHeader && table?.level === level) table.beginCell(section.subarray(start, at));
    else if (tag === Tag.control) readControl(section.subarray(start, at), text);
    else if (tag === Tag.textArt) text.addParagraph(stringAt(section.subarray(start, at), 32));
  }
  table?.endRow();
}

export function read(file: Compound, text: DocumentText, inflater: Inflater): void {
  const flags = file.read('FileHeader').readUInt32LE(FLAGS_OFFSET);
  if (flags & PROTECTED) throw encrypted();
  // The BodyText of a distribution document only says that a newer program is needed.
  const folder = flags & Flag.distribution ? 'ViewText' : 'BodyText';
  for (let number = 0; number === 0 || (file.has(`${folder}/Section${number}`) && !text.isFull); number++) {
    const stored = file.read(`${folder}/Section${number}`);
    const packed = flags & Flag.distribution ? decryptSection(stored) : stored;
    readSection(flags & Flag.compressed ? inflater.inflate(packed) : packed, text);
  }
  text.metadata = readSummary(file, '\x05HwpSummaryInformation');
  text.dropTitleUnlessInText();
}

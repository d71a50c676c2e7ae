// What DOCX, XLSX and PPTX share: parts that name each other in relationships, and DrawingML. See ECMA-376.
import { readMarkup, readMetadata, type Markup } from './markup.ts';
import type { DocumentText } from './text.ts';
import { elementsOf } from './xml.ts';
import { resolveEntry, type Zip } from './zip.ts';

export interface Relationship {
  id: string;
  /** The last word of its type, which is the same in the strict and the transitional form. */
  type: string;
  /** An entry's name, or for a hyperlink its address. */
  target: string;
}

const SPACE = { reads: ' ' };

/** The text of shapes, tables, diagrams, charts and comments, and of Word's paragraphs too. */
export const OFFICE_ROLES: Markup['roles'] = {
  p: 'paragraph',
  t: 'text',
  br: SPACE,
  cr: SPACE,
  tab: SPACE,
  ptab: SPACE,
  noBreakHyphen: { reads: '-' },
  // A text box is there twice: once more for older programs.
  Fallback: 'skipped',
  moveFrom: 'skipped',
  del: 'skipped',
  // Readings that are printed above a word.
  rt: 'skipped',
  rPh: 'skipped',
};

/** These hold a chart's labels, and the comments of spreadsheets and slides, as bare text. */
const LABELS: Markup = {
  roles: { ...OFFICE_ROLES, v: 'paragraph', text: 'paragraph', numCache: 'skipped', numLit: 'skipped' },
  hasBareText: true,
};

const DRAWN_PARTS = new Set(['chart', 'diagramData', 'drawing', 'chartUserShapes']);

/** An Office file. No part is read twice, so relationships that loop do no harm. */
export class OfficePackage {
  private readonly done = new Set<string>();

  constructor(
    readonly zip: Zip,
    readonly text: DocumentText,
  ) {}

  /** Reads the metadata, and returns the name of the main part. */
  async open(usualName: string): Promise<string> {
    const related = await this.relationshipsOf('');
    const core = related.find(({ type }) => type === 'core-properties');
    if (core && this.zip.has(core.target)) this.text.metadata = readMetadata(await this.zip.read(core.target));
    return related.find(({ type }) => type === 'officeDocument')?.target ?? usualName;
  }

  async relationshipsOf(part: string): Promise<Relationship[]> {
    const name = part.replace(/[^/]*$/, (file) => `_rels/${file}.rels`);
    if (!this.zip.has(name)) return [];
    return elementsOf(await this.zip.read(name), 'Relationship').map(({ attributes }) => {
      const { Id: id = '', Type = '', Target = '', TargetMode } = attributes;
      const type = Type.slice(Type.lastIndexOf('/') + 1);
      const isOutside = TargetMode === 'External' || type === 'hyperlink';
      return { id, type, target: isOutside ? Target : resolveEntry(Target, part) };
    });
  }

  /** Null if it has been read, or no more text would be kept. */
  async take(part: string): Promise<Buffer | null> {
    if (this.done.has(part) || this.text.isFull) return null;
    this.done.add(part);
    return this.zip.read(part);
  }

  /** Reads a part and what hangs on it. `alike` are the types of related parts that are in the same markup. */
  async read(part: string, markup: Markup, alike: string[] = []): Promise<void> {
    const bytes = await this.take(part);
    if (!bytes) return;
    readMarkup(bytes, markup, this.text);
    await this.readRelated(part, markup, alike);
  }

  /** Reads a part's links, drawings, charts and comments. */
  async readRelated(part: string, markup = LABELS, alike: string[] = []): Promise<void> {
    const related = await this.relationshipsOf(part);
    const present = related.filter(({ target }) => this.zip.has(target));
    for (const { type, target } of related) if (type === 'hyperlink') this.text.addLink(target);
    for (const kind of alike)
      for (const { type, target } of present) if (type === kind) await this.read(target, markup);
    for (const { type, target } of present)
      if (DRAWN_PARTS.has(type) || type === 'comments') await this.read(target, LABELS);
  }
}

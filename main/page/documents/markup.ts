import { MAX_RUNS, MAX_TEXT_CHARS } from '../limits.ts';
import { MAX_FILLED_COLUMNS, type DocumentText, type Metadata } from './text.ts';
import { elementsOf, prefixed, walkXml, type Attributes } from './xml.ts';

export interface Paragraph {
  text: string;
  heading: number;
}

/** What an element is to the text. `{ reads }` is an empty element that stands for characters, as a tab does. */
export type Role = 'paragraph' | 'text' | 'skipped' | 'row' | 'cell' | { reads: string };

/** How one XML vocabulary holds text. Word, PowerPoint, HWPX and OpenDocument differ in little else. */
export interface Markup {
  /** By name, with or without its prefix. */
  roles: Record<string, Role>;
  /** All characters in a paragraph count, and not only those in a `text` element. */
  hasBareText?: boolean;
  /** Sees each element that is not skipped, with the innermost open paragraph. */
  visit?(name: string, attributes: Attributes, paragraph: Paragraph | undefined): void;
}

interface Open extends Paragraph {
  isRow: boolean;
  /** Of a row: the cells that have ended, and the empty ones that are to follow the open one. */
  columns: number;
  spanned: number;
  /** The notes, tables and text boxes that are anchored in it. They follow it, so that its sentences stay whole. */
  anchored: Paragraph[];
}

/** A mark that no XML text can hold. */
const CELL_END = '\0';
/** The tables of Word, PowerPoint, HWPX, HWPML and OpenDocument. The index takes their cells for paragraphs. */
const TABLE_ROLES: Markup['roles'] = {
  ...{ tr: 'row', ROW: 'row', 'table-row': 'row' },
  ...{ tc: 'cell', CELL: 'cell', 'table-cell': 'cell', 'covered-table-cell': 'cell' },
};

/** Adds to a row the empty cells that an element of its open cell stands for. */
function keepColumns(name: string, attributes: Attributes, row: Open): void {
  const count = (written: string | undefined, less: number): number =>
    Math.max(Math.min(Number(written) - less || 0, MAX_FILLED_COLUMNS - row.columns), 0);
  if (name === 'gridSpan') row.spanned = count(prefixed(attributes, 'val'), 1);
  if (name === 'table-cell') row.spanned = count(prefixed(attributes, 'number-columns-repeated'), 1);
  const skipped = name === 'cellAddr' ? count(attributes.colAddr, row.columns) : 0;
  if (skipped === 0) return;
  const start = row.text.lastIndexOf(CELL_END) + 1;
  row.text = row.text.slice(0, start) + CELL_END.repeat(skipped) + row.text.slice(start);
  row.columns += skipped;
}

export function readMarkup(bytes: Buffer, { roles: given, hasBareText, visit }: Markup, into: DocumentText): void {
  const roles = new Map(Object.entries(into.keepsCells ? { ...given, ...TABLE_ROLES } : given));
  const path: (Role | undefined)[] = [];
  const open: Open[] = [];
  let [skipped, inText, waitingChars, waiting] = [0, 0, 0, 0];

  const append = (text: string): void => {
    const paragraph = open.at(-1);
    if (paragraph) paragraph.text += text;
    if (paragraph) waitingChars += text.length;
  };
  const endCell = (): void => {
    const row = open.at(-1);
    const cells = 1 + (row?.spanned ?? 0);
    append(CELL_END.repeat(cells));
    if (row) Object.assign(row, { columns: row.columns + cells, spanned: 0 });
  };
  const endParagraph = (): void => {
    const ended = open.pop();
    const outer = open.at(-1);
    if (!ended) return;
    const paragraphs = ended.text ? [ended, ...ended.anchored] : ended.anchored;
    if (outer && ended.text) waiting++;
    for (const paragraph of paragraphs) {
      if (outer?.isRow) outer.text += `\n${paragraph.text.replaceAll(CELL_END, ' ')}`;
      else if (outer) outer.anchored.push({ text: paragraph.text, heading: paragraph.heading });
      else if (paragraph.text.includes(CELL_END)) into.addRow(paragraph.text.split(CELL_END));
      else into.addParagraph(paragraph.text, paragraph.heading);
    }
    if (!outer) waitingChars = waiting = 0;
  };

  walkXml(bytes, {
    open(name, attributes, written) {
      const role = skipped > 0 ? 'skipped' : (roles.get(name) ?? roles.get(written));
      path.push(role);
      if (role === 'skipped') return void skipped++;
      if (role === 'paragraph' || role === 'row')
        open.push({ text: '', heading: 0, isRow: role === 'row', columns: 0, spanned: 0, anchored: [] });
      else if (role === 'text') inText++;
      else if (typeof role === 'object') append(role.reads);
      const innermost = open.at(-1);
      if (into.keepsCells && innermost?.isRow) keepColumns(name, attributes, innermost);
      visit?.(name, attributes, innermost);
    },
    text(text) {
      if (skipped === 0 && (inText > 0 || hasBareText)) append(text);
    },
    close() {
      const role = path.pop();
      if (role === 'skipped') skipped--;
      else if (role === 'text') inText--;
      else if (role === 'cell') endCell();
      else if (role === 'paragraph' || role === 'row') endParagraph();
    },
    isDone: () => into.isFull || waitingChars > 2 * MAX_TEXT_CHARS || waiting > MAX_RUNS,
  });
  while (open.length > 0) endParagraph();
}

/** Office, OpenDocument, EPUB and HWPX all name their metadata after Dublin Core, each in its own way. */
const METADATA_NAMES = new Map<string, keyof Metadata>([
  ['title', 'title'],
  ['subject', 'description'],
  ['description', 'description'],
  ['keyword', 'keywords'],
  ['keywords', 'keywords'],
  ['created', 'created'],
  ['creation-date', 'created'],
  ['CreatedDate', 'created'],
  ['modified', 'modified'],
  ['date', 'modified'],
  ['ModifiedDate', 'modified'],
]);

export function readMetadata(bytes: Buffer): Metadata {
  const metadata: Metadata = {};
  for (const { name, attributes, text } of elementsOf(bytes, 'meta', ...METADATA_NAMES.keys())) {
    const isNamed = name === 'meta' && attributes.name !== 'date';
    const field = METADATA_NAMES.get(isNamed ? (attributes.name ?? '') : name);
    if (field) metadata[field] ||= text.trim();
  }
  return metadata;
}

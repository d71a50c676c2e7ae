import { MAX_RUNS, MAX_TEXT_CHARS } from '../limits.ts';
import type { DocumentText, Metadata } from './text.ts';
import { elementsOf, walkXml, type Attributes } from './xml.ts';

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
  /** The notes, tables and text boxes that are anchored in it. They follow it, so that its sentences stay whole. */
  anchored: Paragraph[];
}

/** A mark that no XML text can hold. */
const CELL_END = '\0';

export function readMarkup(bytes: Buffer, { roles: given, hasBareText, visit }: Markup, into: DocumentText): void {
  const roles = new Map(Object.entries(given));
  const path: (Role | undefined)[] = [];
  const open: Open[] = [];
  let [skipped, inText, waitingChars, waiting] = [0, 0, 0, 0];

  const append = (text: string): void => {
    const paragraph = open.at(-1);
    if (paragraph) paragraph.text += text;
    if (paragraph) waitingChars += text.length;
  };
  const endParagraph = (): void => {
    const ended = open.pop();
    const outer = open.at(-1);
    if (!ended) return;
    const paragraphs = ended.text ? [ended, ...ended.anchored] : ended.anchored;
    if (outer && ended.text) waiting++;
    for (const paragraph of paragraphs) {
      if (outer?.isRow) outer.text += ` ${paragraph.text}`;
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
        open.push({ text: '', heading: 0, isRow: role === 'row', anchored: [] });
      else if (role === 'text') inText++;
      else if (typeof role === 'object') append(role.reads);
      visit?.(name, attributes, open.at(-1));
    },
    text(text) {
      if (skipped === 0 && (inText > 0 || hasBareText)) append(text);
    },
    close() {
      const role = path.pop();
      if (role === 'skipped') skipped--;
      else if (role === 'text') inText--;
      else if (role === 'cell') append(CELL_END);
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

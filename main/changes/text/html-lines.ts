import type { Line, Piece } from '../../model/page-text.ts';
import type { ElementKind } from '../../page/html/elements.ts';
import { declaredLandmark, namedLandmark } from '../../page/html/landmarks.ts';
import type { Tag } from '../../page/html/tag.ts';
import { walk, type Visitor } from '../../page/html/walk.ts';
import { MAX_RUNS } from '../../page/limits.ts';
import { resolveHref } from '../../page/links.ts';
import { collapseSpace } from '../../page/text.ts';
import { joinRow, markItems, markLinkLines, type Block } from './list-items.ts';
import { cellStep, placeOf, saysSomething, stepOf } from './places.ts';
import { textOf } from './tokens.ts';

const MAX_ADDRESS_CHARS = 2000;
const MEDIA = new Set(['img', 'video', 'audio', 'source', 'iframe', 'frame', 'embed', 'object']);
const CHROME = new Set(['menu', 'header', 'footer', 'sidebar']);

/** An open element. */
interface Frame {
  /** Of the innermost block, and of what lies within that. */
  steps: string[];
  place: string;
  part?: string;
  link?: string;
  isHeading: boolean;
  isChrome: boolean;
  inContent: boolean;
  inPre: boolean;
  isSkipped: boolean;
  block: Block;
  /** The headings of the table's columns, and the state of its current row. */
  table: { headings: string[]; column: number; rowHeading?: string };
}

const newBlock = (step: string, start: number): Block => ({ step, start, end: start, children: [], hasRows: false });

class LineVisitor implements Visitor {
  readonly lines: Line[] = [];
  private readonly parents: Frame[] = [];
  private frame: Frame = {
    ...{ steps: [], place: 'body', block: newBlock('body', 0), table: { headings: [], column: 0 } },
    ...{ isHeading: false, isChrome: false, inContent: false, inPre: false, isSkipped: false },
  };
  private pieces: Piece[] = [];

  constructor(
    private base: string,
    private readonly encoding: string,
  ) {}

  open(tag: Tag): void {
    const { kind } = tag;
    const parent = this.frame;
    this.parents.push(parent);
    if (parent.isSkipped) return;
    if (kind.block || kind.name === 'br') this.endLine();
    if (kind.name === 'base') this.base = resolveHref(tag.get('href') ?? '', this.base)?.href ?? this.base;
    if (MEDIA.has(kind.name)) this.addMedia(tag);
    // The choices of a drop-down list are text that a site edits.
    if (kind.nonText && kind.name !== 'select') this.frame = { ...parent, isSkipped: true };
    else this.frame = kind.block ? this.blockFrame(tag, parent) : this.inlineFrame(tag, parent);
  }

  close({ name }: ElementKind): void {
    const { frame, lines } = this;
    const parent = this.parents.pop() ?? frame;
    if (name === 'option') this.text(' ');
    if (frame.block !== parent.block) {
      this.endLine();
      const { block, table } = frame;
      if (name === 'th')
        table.rowHeading = table.headings[table.column - 1] = lines.slice(block.start).map(textOf).join(' ');
      const isRow = name === 'tr' || name === 'li';
      if (isRow && !block.hasRows) joinRow(lines, block, frame.place);
      block.end = lines.length;
      markItems(lines, block, name);
      parent.block.children.push({ ...block, children: [] });
      parent.block.hasRows ||= isRow || block.hasRows;
    }
    this.frame = parent;
  }

  text(text: string): void {
    if (this.frame.isSkipped) return;
    for (const [at, one] of (this.frame.inPre ? text.split('\n') : [text]).entries()) {
      if (at > 0) this.endLine();
      const { part, link } = this.frame;
      const last = this.pieces.at(-1);
      if (last && !last.media && last.part === part && last.link === link) last.text += one;
      else this.pieces.push({ text: one, part, link });
    }
  }

  end(): Line[] {
    this.endLine();
    markItems(this.lines, this.frame.block, 'body');
    markLinkLines(this.lines);
    return this.lines;
  }

  private endLine(): void {
    const pieces: Piece[] = [];
    for (const piece of this.pieces) {
      const last = pieces.findLast(({ text }) => text !== '');
      const text = last && !last.text.endsWith(' ') ? collapseSpace(piece.text) : collapseSpace(piece.text).trimStart();
      if (text === ' ' && last && !piece.media) last.text += text;
      else if (text !== '' || piece.media) pieces.push({ ...piece, text });
    }
    this.pieces = [];
    const last = pieces.findLast(({ text }) => text !== '');
    if (last) last.text = last.text.trimEnd();
    if (pieces.length === 0 || this.lines.length >= MAX_RUNS) return;
    const { place, isHeading, isChrome } = this.frame;
    this.lines.push({ place, pieces, ...(isHeading && { isHeading }), ...(isChrome && { isChrome }) });
  }

  private blockFrame(tag: Tag, parent: Frame): Frame {
    const { name, heading } = tag.kind;
    const table = name === 'table' ? { headings: [], column: 0 } : parent.table;
    if (name === 'tr') [table.column, table.rowHeading] = [0, undefined];
    const column = name === 'td' || name === 'th' ? table.column++ : 0;
    const step = name === 'td' ? cellStep(table.rowHeading ?? table.headings[column], column) : stepOf(tag);
    const steps = [...parent.steps, step];
    const landmark = declaredLandmark(tag) ?? namedLandmark(tag) ?? '';
    return {
      ...parent,
      ...{ table, place: placeOf(steps), part: undefined, block: newBlock(step, this.lines.length) },
      steps: saysSomething(step) ? steps : parent.steps,
      isHeading: parent.isHeading || heading > 0,
      isChrome:
        landmark !== 'main' && (parent.isChrome || name === 'nav' || (CHROME.has(landmark) && !parent.inContent)),
      inContent: parent.inContent || (!parent.isChrome && (landmark === 'main' || landmark === 'content')),
      inPre: parent.inPre || name === 'pre',
    };
  }

  private inlineFrame(tag: Tag, parent: Frame): Frame {
    const step = stepOf(tag);
    const href = tag.kind.name === 'a' ? tag.get('href') : undefined;
    const link = href === undefined ? parent.link : this.addressOf(href);
    return { ...parent, link, part: saysSomething(step) ? step : parent.part };
  }

  private addMedia(tag: Tag): void {
    const source = tag.get('data-src') || tag.get('src') || tag.get('data') || tag.get('srcset')?.trim().split(' ')[0];
    const media = source && this.addressOf(source);
    const { link, part } = this.inlineFrame(tag, this.frame);
    const alt = tag.get('alt')?.trim();
    if (media) this.pieces.push({ text: alt ? ` ${alt} ` : '', part, link, media });
  }

  /** A link within the page leads nowhere else. `mailto:` and `tel:` are kept as they are written. */
  private addressOf(href: string): string | undefined {
    const written = href.trim();
    if (written.startsWith('#')) return undefined;
    return (resolveHref(written, this.base, this.encoding)?.key ?? written).slice(0, MAX_ADDRESS_CHARS);
  }
}

/** Hidden text is read too: a closed tab or a fold-out is part of what a site says. */
export function htmlLines(html: string, url: string, encoding: string, xhtml = false): Line[] {
  const visitor = new LineVisitor(url, encoding);
  walk(html, visitor, xhtml);
  return visitor.end();
}

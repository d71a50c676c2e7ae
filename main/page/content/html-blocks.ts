// Reads elements into blocks.
import { withoutControls } from '../../../shared/plain-text.ts';
import { collapseSpace, toField } from '../text.ts';
import { PLAIN, spansOf, type Block, type Span, type Style } from './blocks.ts';
import { codeOf, isCodeTable, isLineNumbers } from './code.ts';
import { tableBlocks } from './table.ts';
import { isHeading, textIn, type Element, type Node } from './tree.ts';

/** Deeper lists and quotations are written at this level, since each level indents every line again. */
const MAX_INDENT_LEVELS = 10;
/** An image no larger than this is a spacer or counts visits. */
const MAX_SPACER_PIXELS = 2;

const styleOf = (names: string, style: Style): [string, Style][] => names.split(' ').map((name) => [name, style]);
const STYLES = new Map([
  ...styleOf('b strong dt summary', { bold: true }),
  ...styleOf('i em cite dfn var', { italic: true }),
  ...styleOf('s del strike', { struck: true }),
  ...styleOf('code kbd samp tt', { code: true }),
]);

function imageOf({ attributes }: Element, style: Style): Span | null {
  const { width, height, alt = '', title } = attributes;
  // Until a script has run, the `src` of a lazy image is a placeholder.
  const src = attributes['data-src'] ?? attributes['data-lazy-src'] ?? attributes['data-original'] ?? attributes.src;
  if (!src || [width, height].some((size) => parseInt(size ?? '', 10) <= MAX_SPACER_PIXELS)) return null;
  return {
    text: withoutControls(toField(alt)),
    style,
    image: { src, title: title && withoutControls(toField(title)) },
  };
}

/** Labels such as a date and a byline touch in the markup, and only a style sheet keeps their words apart. */
function areSetApart(one: Node | undefined, next: Node): boolean {
  if (typeof one !== 'object' || typeof next !== 'object' || one.isBlock || next.isBlock) return false;
  if (one.className === '' || next.className === '' || one.chars < 2 || next.chars < 2) return false;
  return /^(?:[\p{Ll}\d]\p{Lu}|\d\d)$/u.test(textIn(one).slice(-1) + textIn(next).charAt(0));
}

class BlockReader {
  readonly blocks: Block[] = [];
  private spans: Span[] = [];

  constructor(private readonly level: number) {}

  read(node: Node, outer: Style): void {
    if (typeof node === 'string') return this.addText(node, outer);
    if (node.isDropped || (isLineNumbers(node) && /^[\d\s]*$/.test(textIn(node)))) return;
    const { name, attributes } = node;
    if (name === 'br') return this.breakLine();
    if (name === 'math' && attributes.alttext) return this.addText(attributes.alttext, { ...outer, code: true });
    if (name === 'img') {
      const image = imageOf(node, outer);
      return void (image && this.spans.push(image));
    }
    const added = name === 'a' && attributes.href !== undefined ? { href: attributes.href } : STYLES.get(name);
    const style = added ? { ...outer, ...added } : outer;
    if (node.isBlock) this.endParagraph();
    const blocks = node.isBlock ? this.structureOf(node, style) : null;
    if (blocks) for (const block of blocks) this.blocks.push(block);
    else {
      // Joined to the word before, `10<sup>3</sup>` would read as 103.
      if (name === 'sup' && /^\d/.test(textIn(node)) && /\d$/.test(this.spans.at(-1)?.text ?? ''))
        this.addText('^', style);
      node.children.forEach((child, at) => {
        if (!style.code && areSetApart(node.children[at - 1], child)) this.addText(' ', style);
        this.read(child, style);
      });
    }
    if (node.isBlock) this.endParagraph();
  }

  endParagraph(): void {
    this.trimEnd();
    if (this.spans.at(-1)?.text === '\n') this.spans.pop();
    if (this.spans.length > 0) this.blocks.push({ kind: 'paragraph', spans: this.spans });
    this.spans = [];
  }

  /** Null for a block that only holds others. */
  private structureOf(element: Element, style: Style): Block[] | null {
    const { name } = element;
    const inner = (part: Element): Block[] => readNodes(part.children, style, this.level + 1);
    if (isHeading(element)) {
      const spans = spansOf(inner(element)).map((span) => ({ ...span, style: { ...span.style, bold: false } }));
      return spans.length > 0 ? [{ kind: 'heading', level: Number(name[1]), spans }] : [];
    }
    if (name === 'pre' || name === 'listing' || name === 'xmp') return codeOf(element);
    if (name === 'table') return isCodeTable(element) ? codeOf(element) : tableBlocks(element, inner);
    if (name === 'hr') return [{ kind: 'rule' }];
    if (this.level >= MAX_INDENT_LEVELS) return null;
    if (name === 'ul' || name === 'ol' || name === 'menu') return this.listOf(element, style);
    if (name !== 'blockquote') return null;
    const blocks = inner(element);
    return blocks.length > 0 ? [{ kind: 'quote', blocks }] : [];
  }

  /** What stands in a list but in no item, as a nested list often does, belongs to the item before it. */
  private listOf({ name, children, attributes }: Element, style: Style): Block[] {
    const groups: Node[][] = [[]];
    for (const child of children) {
      if (typeof child !== 'string' && child.name === 'li') groups.push([child]);
      else groups.at(-1)?.push(child);
    }
    const items = groups.map((nodes) => readNodes(nodes, style, this.level + 1)).filter(({ length }) => length > 0);
    const start = /^\d{1,8}$/.test(attributes.start ?? '') ? Number(attributes.start) : 1;
    return items.length > 0 ? [{ kind: 'list', start: name === 'ol' ? start : null, items }] : [];
  }

  private addText(written: string, style: Style): void {
    const last = this.spans.at(-1);
    let text = withoutControls(collapseSpace(written));
    if (text.startsWith(' ') && (!last || (!last.image && /[ \n]$/.test(last.text.slice(-1))))) text = text.slice(1);
    if (text !== '') this.spans.push({ text, style });
  }

  /** Two breaks in a row end a paragraph. */
  private breakLine(): void {
    this.trimEnd();
    if (this.spans.at(-1)?.text === '\n') this.endParagraph();
    else if (this.spans.length > 0) this.spans.push({ text: '\n', style: PLAIN });
  }

  private trimEnd(): void {
    const last = this.spans.at(-1);
    if (!last || last.image || !last.text.endsWith(' ')) return;
    last.text = last.text.slice(0, -1);
    if (last.text === '') this.spans.pop();
  }
}

export function readNodes(nodes: Node[], style = PLAIN, level = 0): Block[] {
  const reader = new BlockReader(level);
  for (const node of nodes) reader.read(node, style);
  reader.endParagraph();
  return reader.blocks;
}

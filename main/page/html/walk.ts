import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { MAX_NESTING_LEVELS, MAX_SRCDOC_LEVELS } from '../limits.ts';
import { elementKinds, SHADOW_ROOT, SRCDOC_FRAME, type ElementKind } from './elements.ts';
import { NameTable } from './names.ts';
import { Tag } from './tag.ts';

/** Every `open` is followed by a `close`, even where the page leaves out end tags. */
export interface Visitor {
  open(tag: Tag): void;
  close(kind: ElementKind): void;
  text(text: string): void;
}

const attributeNames = new NameTable('class id href src rel role style title alt name type lang'.split(' '), String);

/**
 * htmlparser2's Parser builds an object for every tag and takes quadratic time over deep nesting,
 * so its Tokenizer is driven directly. `xhtml` lets `<script/>` close itself.
 */
export function walk(html: string, visitor: Visitor, xhtml = false): void {
  new Walker(html, visitor, xhtml).run();
}

class Walker implements TokenizerCallbacks {
  private readonly stack: ElementKind[] = [];
  private attribute = '';
  private value = '';
  /** How many `svg` and `math` elements are open. */
  private foreign = 0;
  /** How many `a` elements are open. With none, a new link need not search the stack. */
  private anchors = 0;
  private shadowRoots = 0;
  private nextAmpersand = -1;

  constructor(
    private readonly html: string,
    private readonly visitor: Visitor,
    private readonly xhtml: boolean,
    private readonly tag = new Tag(),
    private readonly srcdocLevel = 0,
  ) {}

  run(): void {
    // The tokenizer skips through text much faster when it need not look for `&`.
    const tokenizer = new Tokenizer({ recognizeSelfClosing: this.xhtml, decodeEntities: false }, this);
    tokenizer.write(this.html);
    tokenizer.end();
  }

  ontext(start: number, end: number): void {
    const text = this.html.slice(start, end);
    this.visitor.text(this.hasAmpersand(start, end) && !this.stack.at(-1)?.raw ? decodeHTML(text) : text);
  }

  onopentagname(start: number, end: number): void {
    this.tag.begin(elementKinds.at(this.html, start, end));
  }

  onattribname(start: number, end: number): void {
    this.attribute = attributeNames.at(this.html, start, end);
  }

  onattribdata(start: number, end: number): void {
    const value = this.html.slice(start, end);
    this.value = this.hasAmpersand(start, end) ? decodeHTMLAttribute(value) : value;
  }

  onattribend(): void {
    this.tag.set(this.attribute, this.value);
    this.value = '';
  }

  onopentagend(): void {
    if (this.tag.kind.nonText && this.tag.hasOtherAttributes) this.openInnerTree();
    const { kind } = this.tag;
    if (kind.endsParagraph || kind.ends) this.closeImpliedBy(kind);
    if (!kind.isVoid && this.stack.length >= MAX_NESTING_LEVELS) this.closeFrom(MAX_NESTING_LEVELS - 1);
    this.open();
    if (kind.isVoid) return this.visitor.close(kind);
    this.stack.push(kind);
    if (kind.foreign) this.foreign++;
    if (kind.name === 'a') this.anchors++;
    if (kind === SHADOW_ROOT) this.shadowRoots++;
  }

  onselfclosingtag(): void {
    this.onopentagend();
    if (!this.tag.kind.isVoid && (this.xhtml || this.foreign > 0)) this.closeFrom(this.stack.length - 1);
  }

  onclosetag(start: number, end: number): void {
    const kind = elementKinds.at(this.html, start, end);
    if (kind.name === 'br') return this.visitor.text(' ');
    for (let depth = this.stack.length - 1; depth >= 0; depth--) {
      const open = this.stack[depth] as ElementKind;
      if (open.name === kind.name || (open.heading && kind.heading)) return this.closeFrom(depth);
      if (open.scopeBoundary && kind.name !== 'template' && (!kind.tablePart || open.name === 'table')) break;
    }
    if (kind.name === 'p') this.visitor.text(' ');
  }

  onend(): void {
    this.closeFrom(0);
  }

  isInForeignContext(): boolean {
    return this.foreign > 0;
  }

  ontextentity(): void {}
  onattribentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  private open(): void {
    this.tag.tree = this.srcdocLevel > 0 ? 'srcdoc' : this.shadowRoots > 0 ? 'shadow' : 'page';
    this.visitor.open(this.tag);
  }

  private openInnerTree(): void {
    const { tag, visitor, srcdocLevel } = this;
    const { kind } = tag;
    if (kind.name === 'template' && /^(?:open|closed)$/.test(tag.keyword('shadowrootmode'))) tag.kind = SHADOW_ROOT;
    const srcdoc = kind.name === 'iframe' && srcdocLevel < MAX_SRCDOC_LEVELS && tag.get('srcdoc');
    if (!srcdoc) return;
    tag.kind = SRCDOC_FRAME;
    this.open();
    new Walker(srcdoc, visitor, false, tag, srcdocLevel + 1).run();
    visitor.close(SRCDOC_FRAME);
    // What stands between the frame's own tags is not shown, so it goes into an ordinary frame.
    tag.begin(kind);
  }

  /** Calls come in document order, so remembering the next `&` means that the page is searched only once. */
  private hasAmpersand(start: number, end: number): boolean {
    if (this.nextAmpersand < start) {
      const found = this.html.indexOf('&', start);
      this.nextAmpersand = found < 0 ? this.html.length : found;
    }
    return this.nextAmpersand < end;
  }

  private closeImpliedBy(kind: ElementKind): void {
    if (kind.endsParagraph) {
      const depth = this.stack.findLastIndex((open) => open.block);
      const block = depth < 0 ? undefined : this.stack[depth];
      if (block?.name === 'p' || (kind.heading && block?.heading)) this.closeFrom(depth);
    }
    if (!kind.ends || (kind.name === 'a' && this.anchors === 0)) return;
    for (let depth = this.stack.length - 1; depth >= 0; depth--) {
      const { name } = this.stack[depth] as ElementKind;
      if (kind.ends.names.has(name)) return this.closeFrom(depth);
      if (kind.ends.within.has(name)) return;
    }
  }

  private closeFrom(depth: number): void {
    while (this.stack.length > depth) {
      const kind = this.stack.pop() as ElementKind;
      if (kind.foreign) this.foreign--;
      if (kind.name === 'a') this.anchors--;
      if (kind === SHADOW_ROOT) this.shadowRoots--;
      this.visitor.close(kind);
    }
  }
}

import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { MAX_NESTING } from '../limits.ts';
import { isParagraphEndedBy, kindOf, type ElementKind } from './elements.ts';
import { Tag } from './tag.ts';

/** Every `open` is matched by a `close`, however the page is written. */
export interface Visitor {
  open(tag: Tag): void;
  close(kind: ElementKind): void;
  text(text: string): void;
}

/**
 * htmlparser2's Parser builds an object for every tag and takes quadratic time over deep nesting,
 * so its Tokenizer is driven directly. `xhtml` lets `<script/>` close itself.
 */
export function walk(html: string, visitor: Visitor, xhtml = false): void {
  const tokenizer = new Tokenizer({ recognizeSelfClosing: xhtml }, new Walker(html, visitor, xhtml));
  tokenizer.write(html);
  tokenizer.end();
}

class Walker implements TokenizerCallbacks {
  private readonly stack: ElementKind[] = [];
  private readonly tag = new Tag();
  private attribute = '';
  private value = '';
  /** How many `svg` and `math` elements are open. */
  private foreign = 0;

  constructor(
    private readonly html: string,
    private readonly visitor: Visitor,
    private readonly xhtml: boolean,
  ) {}

  ontext(start: number, end: number): void {
    this.visitor.text(this.html.slice(start, end));
  }

  ontextentity(codePoint: number): void {
    this.visitor.text(String.fromCodePoint(codePoint));
  }

  onopentagname(start: number, end: number): void {
    this.tag.begin(kindOf(this.html.slice(start, end)));
  }

  onattribname(start: number, end: number): void {
    this.attribute = this.html.slice(start, end).toLowerCase();
  }

  onattribdata(start: number, end: number): void {
    this.value += this.html.slice(start, end);
  }

  onattribentity(codePoint: number): void {
    this.value += String.fromCodePoint(codePoint);
  }

  onattribend(): void {
    this.tag.set(this.attribute, this.value);
    this.value = '';
  }

  onopentagend(): void {
    const { kind } = this.tag;
    this.closeImpliedBy(kind);
    if (!kind.empty && this.stack.length >= MAX_NESTING) this.closeFrom(MAX_NESTING - 1);
    this.visitor.open(this.tag);
    if (kind.empty) return this.visitor.close(kind);
    this.stack.push(kind);
    if (isForeign(kind)) this.foreign++;
  }

  onselfclosingtag(): void {
    this.onopentagend();
    if (!this.tag.kind.empty && (this.xhtml || this.foreign > 0)) this.closeFrom(this.stack.length - 1);
  }

  onclosetag(start: number, end: number): void {
    const kind = kindOf(this.html.slice(start, end));
    if (kind.name === 'br') return this.visitor.text(' ');
    for (let depth = this.stack.length - 1; depth >= 0; depth--) {
      const open = this.stack[depth] as ElementKind;
      if (open.name === kind.name || (open.heading && kind.heading)) return this.closeFrom(depth);
      if (open.fence && kind.name !== 'template' && (!kind.tablePart || open.name === 'table')) break;
    }
    if (kind.name === 'p') this.visitor.text(' ');
  }

  onend(): void {
    this.closeFrom(0);
  }

  isInForeignContext(): boolean {
    return this.foreign > 0;
  }

  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  private closeImpliedBy(kind: ElementKind): void {
    const { stack } = this;
    if (isParagraphEndedBy(kind)) {
      const depth = stack.findLastIndex((open) => open.block);
      if (stack[depth]?.name === 'p' || (kind.heading && stack[depth]?.heading)) this.closeFrom(depth);
    }
    if (!kind.ends) return;
    const { names, within } = kind.ends;
    const depth = stack.findLastIndex(({ name }) => names.has(name) || within.has(name));
    if (depth >= 0 && names.has(stack[depth]?.name ?? '')) this.closeFrom(depth);
  }

  private closeFrom(depth: number): void {
    while (this.stack.length > depth) {
      const kind = this.stack.pop() as ElementKind;
      if (isForeign(kind)) this.foreign--;
      this.visitor.close(kind);
    }
  }
}

function isForeign({ name }: ElementKind): boolean {
  return name === 'svg' || name === 'math';
}

import type { ElementKind } from './elements.ts';
import type { Tag } from './tag.ts';
import type { Visitor } from './walk.ts';

const SCRIPT_TYPE = /^(?:|module|(?:text|application)\/(?:x-)?(?:java|ecma)script)$/;
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
/** A player, a map or a form has a width of its own. A frame around a whole site has the window's. */
const FIXED_WIDTH = /^\d+(?:px)?$/;
const WIDTH_IN_STYLE = /(?:^|;)\s*width\s*:\s*([^;\s]+)/i;
const PLAYER = /\/embed(?:[/?]|$)|\/\/player\./i;

/** For each frame of `rows="0,*"` or `rows="100%,*"`: whether it gets no room. */
function emptySlotsOf(tag: Tag): boolean[] {
  const [rows = [], columns = []] = ['rows', 'cols'].map((name) => tag.keyword(name).split(/\s*,\s*/, 100));
  const sizes = rows.length > 1 ? rows : columns;
  return sizes.map((size) => /^[01](?:%|px)?$/.test(size) || (size === '*' && sizes.includes('100%')));
}

function isWidget(tag: Tag): boolean {
  const width = WIDTH_IN_STYLE.exec(tag.style)?.[1] ?? tag.keyword('width');
  const isHidden = tag.get('hidden') !== undefined || HIDING_STYLE.test(tag.style);
  return isHidden || FIXED_WIDTH.test(width) || PLAYER.test(tag.keyword('src'));
}

/** Collects the inline scripts and the visible frames of a page that has next to no text. */
export class StubVisitor implements Visitor {
  readonly scripts: string[] = [];
  readonly loadHandlers: string[] = [];
  readonly frames: string[] = [];
  base: string | undefined;
  private script: string | null = null;
  private emptySlots: boolean[] = [];
  /** How many `noscript` and `template` elements are open. */
  private inert = 0;

  open(tag: Tag): void {
    const { name } = tag.kind;
    if (name === 'noscript' || name === 'template') this.inert++;
    if (this.inert > 0 || tag.tree !== 'page') return;
    const source = tag.get('src')?.trim();
    if (name === 'script' && !source && SCRIPT_TYPE.test(tag.keyword('type'))) this.script = '';
    if (name === 'base') this.base ??= tag.get('href');
    if (name === 'body') this.loadHandlers.push(tag.get('onload') ?? '');
    if (name === 'frameset') this.emptySlots = emptySlotsOf(tag);
    const isShown = name === 'frame' ? !this.emptySlots.shift() : name === 'iframe' && !isWidget(tag);
    if (isShown && source && !/^(?:about|javascript):/i.test(source)) this.frames.push(source);
  }

  text(text: string): void {
    if (this.script !== null) this.script += text;
  }

  close({ name }: ElementKind): void {
    if (name === 'noscript' || name === 'template') this.inert--;
    if (this.script) this.scripts.push(this.script);
    this.script = null;
  }
}

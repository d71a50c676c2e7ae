import type { ElementKind } from '../../page/html/elements.ts';
import type { Tag } from '../../page/html/tag.ts';
import type { Visitor } from '../../page/html/walk.ts';
import { TextSketch } from './sketch.ts';

const CHROME_ELEMENTS = new Set(['nav', 'header', 'footer', 'aside', 'a', 'noscript', 'button', 'dialog']);
const CHROME_ROLE = /^(?:navigation|banner|contentinfo|complementary|search|dialog)$/;
const MAX_KEPT_CHARS = 1000;

/** Collects a page's title and headings, and a sketch of its text outside menus and links. */
export class TextVisitor implements Visitor {
  readonly sketch = new TextSketch();
  title: string | undefined;
  heading = '';
  /** The headings that have no id, and stand in no element that was opened for them with one. */
  readonly unnamedHeadings: string[] = [];
  /** The start of that text, with a line for each block. */
  start = '';
  characters = 0;
  /** For each open element: whether it keeps its text out. */
  private readonly stack: ('unseen' | 'chrome' | null)[] = [];
  private readonly counts = { unseen: 0, chrome: 0 };
  private openHeading: { depth: number; text: string; isFirstLevel: boolean; isNamed: boolean } | null = null;
  private followsId = false;
  private isInTitle = false;

  open(tag: Tag): void {
    const { name, heading, nonText, block } = tag.kind;
    const isHidden = tag.hasOtherAttributes && tag.get('hidden') !== undefined;
    const isChrome = isHidden || CHROME_ELEMENTS.has(name) || (tag.role !== '' && CHROME_ROLE.test(tag.role));
    const effect = nonText ? 'unseen' : isChrome || /display\s*:\s*none/.test(tag.style) ? 'chrome' : null;
    this.stack.push(effect);
    if (effect) this.counts[effect]++;
    if (block) this.endLine();
    this.isInTitle = name === 'title' && this.title === undefined;
    const level = tag.role === 'heading' ? Number(tag.get('aria-level') ?? heading) : heading;
    if (level > 0 && this.counts.unseen === 0)
      this.openHeading ??= { depth: this.stack.length, text: '', isFirstLevel: level === 1, isNamed: this.followsId };
    if (this.openHeading && tag.id) this.openHeading.isNamed = true;
    // A logo is often the whole heading.
    if (this.openHeading && (name === 'img' || name === 'svg'))
      this.openHeading.text += tag.get('alt') ?? tag.get('aria-label') ?? '';
    if (tag.id) this.followsId = name === 'section' || name === 'a' || name === 'span' || /section/.test(tag.className);
  }

  text(text: string): void {
    if (this.isInTitle) this.title = (this.title ?? '') + text;
    if (this.counts.unseen > 0) return;
    if (this.openHeading && this.openHeading.text.length < MAX_KEPT_CHARS) this.openHeading.text += text;
    const { length } = text.trim();
    if (length === 0) return;
    this.followsId = false;
    if (this.counts.chrome > 0) return;
    this.characters += length;
    this.sketch.add(text);
    if (this.start.length < MAX_KEPT_CHARS) this.start += text.slice(0, MAX_KEPT_CHARS).replace(/\s+/g, ' ');
  }

  close({ block }: ElementKind): void {
    const heading = this.openHeading;
    if (heading?.depth === this.stack.length) {
      if (heading.isFirstLevel) this.heading ||= heading.text.trim();
      if (!heading.isNamed) this.unnamedHeadings.push(heading.text);
      this.openHeading = null;
    }
    const effect = this.stack.pop();
    if (effect) this.counts[effect]--;
    if (block) this.endLine();
    this.isInTitle = false;
  }

  private endLine(): void {
    if (this.start.length < MAX_KEPT_CHARS && !this.start.endsWith('\n')) this.start += '\n';
  }
}

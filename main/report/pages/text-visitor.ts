import type { ElementKind } from '../../page/html/elements.ts';
import { namedLandmark } from '../../page/html/landmarks.ts';
import type { Tag } from '../../page/html/tag.ts';
import type { Visitor } from '../../page/html/walk.ts';
import { TextSketch } from './sketch.ts';

const CHROME_ELEMENTS = new Set(['nav', 'header', 'footer', 'aside', 'a', 'noscript', 'button', 'dialog']);
const CHROME_ROLE = /^(?:navigation|banner|contentinfo|complementary|search|dialog)$/;
/** Readers' comments come and go, and a print version leaves them out. */
const COMMENTS = /(?:^|\s)comments(?:-area)?(?:\s|$)/;
export const MAX_KEPT_CHARS = 4000;

/** `named`: chrome only by its id or class. That is a guess: the element may wrap the whole page and its `main`. */
type Part = 'unseen' | 'chrome' | 'named' | 'main';

function partOf(tag: Tag): Part | null {
  const { name, nonText } = tag.kind;
  if (nonText) return 'unseen';
  const isHidden = (tag.hasOtherAttributes && tag.get('hidden') !== undefined) || /display\s*:\s*none/.test(tag.style);
  if (isHidden || CHROME_ELEMENTS.has(name) || CHROME_ROLE.test(tag.role)) return 'chrome';
  if (name === 'main' || tag.role === 'main') return 'main';
  if (!tag.id && !tag.className) return null;
  return (namedLandmark(tag) ?? 'content') !== 'content' || COMMENTS.test(`${tag.id} ${tag.className}`)
    ? 'named'
    : null;
}

/** Collects a page's title and headings, and a sketch of its text outside menus and links. */
export class TextVisitor implements Visitor {
  readonly sketch = new TextSketch();
  title: string | undefined;
  heading = '';
  readonly headings: string[] = [];
  /** One below the first level has an id, or stands in an element that was opened for it with one. */
  hasNamedHeading = false;
  /** The start of that text, with a line for each block. */
  start = '';
  characters = 0;
  /** With the text of what is chrome only by its name. */
  shownCharacters = 0;
  /** For each open element: whether it keeps its text out. */
  private readonly stack: (Part | null)[] = [];
  private readonly counts = { unseen: 0, chrome: 0, named: 0, main: 0 };
  private openHeading: { depth: number; text: string; isFirstLevel: boolean; isNamed: boolean } | null = null;
  private followsId = false;
  private isInTitle = false;

  open(tag: Tag): void {
    const { name, heading, block } = tag.kind;
    const effect = partOf(tag);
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
    this.shownCharacters += length;
    if (this.isInNamedChrome()) return;
    this.characters += length;
    this.sketch.add(text);
    if (this.start.length < MAX_KEPT_CHARS) this.start += text.slice(0, MAX_KEPT_CHARS).replace(/\s+/g, ' ');
  }

  close({ block }: ElementKind): void {
    const heading = this.openHeading;
    if (heading?.depth === this.stack.length) {
      if (heading.isFirstLevel) this.heading ||= heading.text.trim();
      else if (heading.isNamed && this.counts.chrome === 0 && !this.isInNamedChrome()) this.hasNamedHeading = true;
      this.headings.push(heading.text);
      this.openHeading = null;
    }
    const effect = this.stack.pop();
    if (effect) this.counts[effect]--;
    if (block) this.endLine();
    this.isInTitle = false;
  }

  private isInNamedChrome(): boolean {
    return this.counts.named > 0 && this.stack.lastIndexOf('named') > this.stack.lastIndexOf('main');
  }

  private endLine(): void {
    if (this.start.length < MAX_KEPT_CHARS && !this.start.endsWith('\n')) this.start += '\n';
  }
}

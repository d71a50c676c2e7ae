import type { Declarations } from '../css/rules.ts';
import type { Seam } from '../page.ts';
import type { Tag } from './tag.ts';

/** What an element's tags do to a word that they stand in. The highest of those between two letters counts. */
const [NONE, EDGE, RAISED, GAP] = [0, 1, 2, 3];

const names = (list: string, effect: number): [string, number][] => list.split(' ').map((name) => [name, effect]);
/** Any other element is an `EDGE`: a style sheet that was not read may set it apart. */
const EFFECTS = new Map([
  ...names('b big em font i mark rp rt ruby s script strong style u wbr', NONE),
  ...names('audio canvas embed iframe img input math meter object progress q svg video', GAP),
  ...names('sup', RAISED),
]);
const BLOCK_DISPLAY = /^(?:block|flex|grid|flow-root|list-item|table)/;
/** Its children are laid out as blocks. */
const CONTAINER_DISPLAY = /flex|grid/;

/** A quick test: the analyser looks closer. Beyond ASCII, it rules out only spaces and control characters. */
function mayBeInWord(unit: number): boolean {
  if (unit < 0x80) return (unit >= 0x30 && unit <= 0x39) || ((unit | 0x20) >= 0x61 && (unit | 0x20) <= 0x7a);
  return unit > 0xa0 && !/\s/.test(String.fromCharCode(unit));
}

/** Follows the walk, and tells where tags stand between two letters. */
export class SeamTracker {
  /** For each open element: its effect times two, plus one if it is a container. */
  private readonly stack: number[] = [];
  /** Of the tags since the last text. */
  private effect = NONE;
  private closedLink: string | undefined;
  private href: string | undefined;
  private hasClosed = false;
  private hasTag = false;
  private lastUnit = 0;

  open(tag: Tag, css: Declarations | null): void {
    const { name } = tag.kind;
    this.hasTag = true;
    const display = css?.display;
    const isItem = (this.stack.at(-1) ?? 0) % 2 === 1;
    const isBlock = isItem || (display !== undefined && BLOCK_DISPLAY.test(display));
    const effect = isBlock ? GAP : (EFFECTS.get(name) ?? EDGE);
    this.stack.push(2 * effect + Number(display !== undefined && CONTAINER_DISPLAY.test(display)));
    if (name === 'a') this.href = tag.get('href');
    // Editors cut one link into several, but links to two places are two words.
    const isNextLink = name === 'a' && this.closedLink !== undefined && this.closedLink !== this.href;
    this.effect = Math.max(this.effect, isNextLink ? GAP : effect, this.hasClosed ? EDGE : NONE);
  }

  close(name: string): void {
    this.effect = Math.max(this.effect, (this.stack.pop() ?? 0) >> 1);
    this.hasClosed = this.hasTag = true;
    if (name === 'a') this.closedLink = this.href ?? '';
  }

  /** The kind of seam before this text, if there is one. */
  text(text: string): Seam['kind'] | undefined {
    const { effect, lastUnit, hasTag } = this;
    this.effect = NONE;
    this.closedLink = undefined;
    this.hasClosed = this.hasTag = false;
    this.lastUnit = text.charCodeAt(text.length - 1);
    if (!hasTag || !mayBeInWord(lastUnit) || !mayBeInWord(text.charCodeAt(0))) return undefined;
    // <b>O</b>tter is one word, but <b>Otter</b>Stoat may be two.
    if (effect === NONE) return /^[\p{Lu}\d]/u.test(text) ? 'edge' : undefined;
    // A footnote's number stands apart, but the letters of 1<sup>st</sup> may belong to the word.
    return effect === EDGE || (effect === RAISED && /^\p{Ll}/u.test(text)) ? 'edge' : 'gap';
  }

  endWord(): void {
    this.lastUnit = 0;
  }
}

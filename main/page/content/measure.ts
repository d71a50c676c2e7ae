import type { Element } from './tree.ts';

/** A shorter block is a label, a date or a button. */
const MIN_PROSE_CHARS = 50;
/** From here on are Hangul, kana and Chinese characters, of which a sentence needs half as many. */
const FIRST_WIDE_CODE = 0x2e80;
const NOT_PROSE = /^(?:h[1-6]|button|figcaption)$/;

/** Without white space. */
export function widthOf(text: string): number {
  let width = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 32 && code !== 0xa0) width += code < FIRST_WIDE_CODE ? 1 : 2;
  }
  return width;
}

interface Paragraph {
  chars: number;
  linkChars: number;
}

function measureIn(element: Element, outer: Paragraph, inLink: boolean): void {
  const own = element.isBlock ? { chars: 0, linkChars: 0 } : outer;
  const isLink = inLink || (element.name === 'a' && element.attributes.href !== undefined);
  element.chars = element.linkChars = element.prose = element.ownProse = 0;
  for (const child of element.children) {
    if (typeof child === 'string') {
      const width = widthOf(child);
      own.chars += width;
      element.chars += width;
      if (isLink) own.linkChars += width;
      if (isLink) element.linkChars += width;
    } else if (!child.isDropped) {
      measureIn(child, own, isLink);
      element.chars += child.chars;
      element.linkChars += child.linkChars;
      element.prose += child.prose;
    }
  }
  const isProse = own.chars >= MIN_PROSE_CHARS && own.linkChars < 0.7 * own.chars && !NOT_PROSE.test(element.name);
  if (element.isBlock && isProse) element.prose += element.ownProse = own.chars - own.linkChars;
}

/** Counts the characters of every element. Call it again after dropping some. */
export function measure(root: Element): void {
  measureIn(root, { chars: 0, linkChars: 0 }, false);
}

export const linkShare = ({ chars, linkChars }: Element): number => linkChars / Math.max(chars, 1);

// On a page that is no article, drops the menus and boxes that stand beside the content and that no name gives away.
import { linkShare } from './measure.ts';
import { isNamed } from './names.ts';
import { isAside, type RunningText } from './running-text.ts';
import { commonAncestor, holds, lineageOf, type Element } from './tree.ts';

/** A shorter text may only introduce the links that follow it. */
const MIN_TEXT_CHARS = 1000;
const MIN_MENU_LINK_SHARE = 0.5;
const FILE_LINK = /download|attach|file|\.(?:pdf|hwpx?|docx?|xlsx?|pptx?|zip|csv)\b/i;

/** What a page refers to: code, a table of data, its files. */
export function isMaterial(element: Element): boolean {
  const { name, attributes } = element;
  return (
    name === 'pre' || name === 'th' || isNamed(element, 'files') || FILE_LINK.test(attributes.href?.slice(-200) ?? '')
  );
}

export function dropMargins(main: Element, headline: Element | undefined, text: RunningText | null): void {
  const isLong = text !== null && text.whole.prose >= MIN_TEXT_CHARS;
  const core = isLong ? commonAncestor(text.whole, headline ? [headline] : []) : headline;
  const lineage = core ? lineageOf(core) : [];
  for (const inner of lineage.slice(0, Math.max(lineage.indexOf(main), 0))) {
    const siblings = inner.parent?.elements ?? [];
    // The headings and paragraphs of one text stand side by side with its lists.
    if (/^(?:h[1-6]|section)$/.test(inner.name) && inner.parent?.landmark === 'content') continue;
    const before = siblings.indexOf(inner);
    for (const [at, other] of siblings.entries()) {
      if (at === before || (at > before && !isLong) || other.chars === 0) continue;
      const isMenu = linkShare(other) > MIN_MENU_LINK_SHARE && other.chars < (isLong ? inner.chars : 0.5 * main.chars);
      const isBox = isAside(other) && other.chars < 0.5 * inner.chars;
      if ((isMenu || isBox) && (at < before || !(isMaterial(other) || holds(other, isMaterial))))
        other.isDropped = true;
    }
  }
}

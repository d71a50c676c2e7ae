// Finds the running text of an article, apart from the bylines, teasers and comments around and within it.
import { measure } from './measure.ts';
import { isEmbed, isNamed, signatureOf } from './names.ts';
import { areEntries, isAside, type RunningText } from './running-text.ts';
import { descend, holds, isHeading, lineageOf, type Element, type PageTree } from './tree.ts';

/** Of schema.org, and Open Graph's time of publication. Open Graph's `article` is put on pages of every kind. */
const DATED_TYPE = /^(?:\w*newsarticle|blogposting|published)$/;
const ARTICLE_TYPE = /article$|^review$/;
const THREAD_TYPE = /^(?:discussionforumposting|qapage)$/;
const THREAD_ADDRESS = /\/\/(?:forums?|community)\.|\/(?:forums?|threads?|questions|viewtopic|showthread)\b/i;
/** With less running text than this, a page is a list or a notice, whatever it says that it is. */
const MIN_ARTICLE_CHARS = 200;
/** A text shorter than this may only introduce a list. */
const MAX_INTRODUCTION_CHARS = 1000;

const isReference = ({ name }: Element): boolean => name === 'pre' || name === 'th';

/** An article has comments, and a question has replies or answers. A reply among comments is one of those. */
function hasReplies(parent: Element): boolean {
  return parent.elements.some(
    (child) =>
      child.prose > 0 &&
      !/comment/i.test(child.className + child.id) &&
      (isNamed(child, 'replies') || hasReplies(child)),
  );
}

export function isArticle({ types }: PageTree, text: RunningText, main: Element, url: string): boolean {
  const says = (pattern: RegExp): boolean => [...types].some((type) => pattern.test(type));
  const { first, whole } = text;
  if (whole.prose < MIN_ARTICLE_CHARS || says(THREAD_TYPE) || areEntries(first)) return false;
  if (says(/newsarticle$/)) return true;
  if (THREAD_ADDRESS.test(url) || lineageOf(first).some((element) => isNamed(element, 'thread'))) return false;
  if (says(DATED_TYPE)) return true;
  if (hasReplies(main)) return false;
  const isDeclared = says(ARTICLE_TYPE) || lineageOf(first).some((element) => isNamed(element, 'body'));
  return isDeclared && (whole.prose > MAX_INTRODUCTION_CHARS || whole.chars > 0.5 * main.chars);
}

/** Whether the text goes on beside `inner`, as the sections of a manual do. */
function goesOnBeside(inner: Element, outer: Element): boolean {
  const isSection = (element: Element): boolean => element.chars > 0 && holds(element, isHeading);
  const signature = /^section\.|sect/i.test(signatureOf(inner)) && isSection(inner) ? signatureOf(inner) : null;
  return outer.elements.some(
    (other) =>
      other !== inner &&
      ((signatureOf(other) === signature && isSection(other) && other.prose > other.linkChars) ||
        other.name === 'pre' ||
        (other.name === 'table' && holds(other, isReference)) ||
        holds(other, ({ name }) => name === 'pre')),
  );
}

/** An article may go on outside its richest part, as after a "continue reading" wrapper. */
function widen(start: Element): Element {
  let [body, inner] = [start, start];
  for (const outer of lineageOf(start).slice(1)) {
    if (inner.name === 'article' || inner.landmark === 'main') break;
    const prose = outer.prose - body.prose;
    const other = outer.chars - body.chars - prose;
    const isWhole = isNamed(body, 'body') && !isNamed(outer, 'body') && prose < 0.5 * body.prose;
    const hasParagraphs = outer === body.parent && outer.elements.some(({ name, prose }) => name === 'p' && prose > 0);
    const hasMore = prose > 2 * other && (prose > 0.3 * body.prose || hasParagraphs);
    if ((hasMore && !isWhole) || goesOnBeside(inner, outer)) body = outer;
    inner = outer;
  }
  return body;
}

function isMargin(element: Element): boolean {
  const { name, parent, chars, isBlock } = element;
  if (element.isCollapsed) return !isNamed(element, 'panel') && element.role !== 'tabpanel';
  if (isNamed(element, 'comments')) return true;
  if (isNamed(element, 'note') || (!isBlock && (parent?.ownProse ?? 0) > chars)) return false;
  if (name === 'form' || (name === 'footer' && parent?.name !== 'blockquote')) return true;
  return (name === 'aside' || isAside(element)) && !holds(element, (inner) => isReference(inner) || isEmbed(inner));
}

/** Drops the margins of the page, and returns the element that holds the article. */
export function articleOf(page: Element, { parts, whole }: RunningText): Element {
  const [isPart, kept] = [new Set(parts), new Set(parts.flatMap(lineageOf))];
  descend(page, (element) => {
    if (kept.has(element)) return true;
    const isMostOfIt = element.prose > 0.5 * whole.prose && isPart.has(element.parent ?? page) && !element.isCollapsed;
    element.isDropped = !isMostOfIt && isMargin(element);
    return !/^(?:pre|code|table|blockquote)$/.test(element.name);
  });
  measure(page);
  return widen(whole);
}

// Finds the running text of an article, apart from the bylines, teasers and comments around and within it.
import { linkShare, measure } from './measure.ts';
import { isNamed, signatureOf } from './names.ts';
import { commonAncestor, descend, holds, isHeading, lineageOf, type Element, type PageTree } from './tree.ts';

const ARTICLE_TYPE = /article$|^blogposting$|^review$/;
const THREAD_TYPE = /^(?:discussionforumposting|qapage)$/;
/** With less running text than this, a page is a list or a notice, whatever it says that it is. */
const MIN_ARTICLE_CHARS = 200;
/** These hold paragraphs of the text that they stand in. */
const FLOW = /^(?:p|pre|blockquote|ul|ol|li|dl|dt|dd|center|table|tbody|tr)$/;

/** The element whose children are the paragraphs. Text broken by `br` is its own. */
function containerOf(block: Element): Element {
  let container = block;
  const isOneParagraph =
    !FLOW.test(block.name) && block.prose === block.ownProse && !holds(block, ({ name }) => name === 'br');
  if (isOneParagraph && block.parent) container = block.parent;
  while (container.parent && (FLOW.test(container.name) || !container.isBlock)) container = container.parent;
  return container;
}

function isAside(element: Element): boolean {
  return isNamed(element, 'comments') || isNamed(element, 'extra') || element.landmark === 'sidebar';
}

/** The containers of one kind that hold the most running text: an article's parts between adverts, or a thread's posts. */
function richestContainers(page: Element): Element[] {
  const groups = new Map<string | Element, { score: number; members: Set<Element> }>();
  const visit = (element: Element, weight: number): void => {
    if (element.ownProse > 0) {
      const container = containerOf(element);
      const { className, parent } = container;
      const key = className.trim() && parent ? `${signatureOf(parent)} ${className}` : container;
      const group = groups.get(key) ?? { score: 0, members: new Set() };
      group.score += element.ownProse * weight;
      groups.set(key, group).get(key)?.members.add(container);
    }
    for (const child of element.elements) {
      if (child.prose === 0) continue;
      const factor = isNamed(child, 'comments') ? 0.05 : isAside(child) || child.isCollapsed ? 0.3 : 1;
      visit(
        child,
        isNamed(child, 'body') && factor === 1 && weight > 0.1 ? 2 : Math.min(weight, factor === 1 ? weight : factor),
      );
    }
  };
  visit(page, 1);
  let best = { score: 0, members: new Set<Element>() };
  for (const group of groups.values()) if (group.score > best.score) best = group;
  return [...best.members];
}

/** Posts and teasers each come with an author or a title outside their text. The parts of one article do not. */
function areEntries(containers: Element[], ancestor: Element): boolean {
  if (containers.length < 2) return false;
  const entries = new Set(
    containers.map((container) => lineageOf(container).find(({ parent }) => parent === ancestor)),
  );
  const inside = new Set(containers);
  const hasLabel = (entry: Element): boolean =>
    !inside.has(entry) &&
    entry.elements.some(
      (child) =>
        !inside.has(child) && (child.prose === 0 ? child.chars > 0 && child.name !== 'figure' : hasLabel(child)),
    );
  const hasLinkedTitle = (entry: Element): boolean =>
    holds(entry, (inner) => isHeading(inner) && linkShare(inner) > 0.9);
  const labelled = [...entries].filter((entry) => entry && (hasLabel(entry) || hasLinkedTitle(entry)));
  return labelled.length >= 2 && labelled.length >= 0.8 * entries.size;
}

/** An article may go on outside its richest part, as after a "continue reading" wrapper. */
function widen(start: Element): Element {
  let body = start;
  for (const outer of lineageOf(start).slice(1)) {
    const [prose, other] = [outer.prose - body.prose, outer.chars - outer.prose - (body.chars - body.prose)];
    if (isNamed(body, 'body') && !isNamed(outer, 'body') && prose < 0.5 * body.prose) continue;
    const hasParagraphs = outer.elements.some(({ name, prose }) => name === 'p' && prose > 0) && outer === body.parent;
    if (prose > 2 * other && (prose > 0.3 * body.prose || hasParagraphs)) body = outer;
    if (outer.name === 'article' || outer.landmark === 'main') break;
  }
  return body;
}

function dropAsides(page: Element, containers: Element[]): void {
  const kept = new Set(containers.flatMap(lineageOf));
  const total = containers.reduce((sum, { prose }) => sum + prose, 0);
  descend(page, (element) => {
    if (element.name === 'pre' || element.name === 'code' || element.name === 'table') return kept.has(element);
    if (kept.has(element) || (element.prose > 0.5 * total && containers.includes(element.parent ?? page))) return true;
    const isInSentence = !element.isBlock && (element.parent?.ownProse ?? 0) > element.chars;
    const isHidden = element.isCollapsed && !isNamed(element, 'panel') && element.role !== 'tabpanel';
    const isMargin =
      element.name === 'aside' ||
      element.name === 'form' ||
      (element.name === 'footer' && element.parent?.name !== 'blockquote');
    if (
      isHidden ||
      isMargin ||
      (isAside(element) && !isInSentence && !holds(element, ({ name }) => name === 'blockquote' && element.chars < 600))
    )
      element.isDropped = true;
    return true;
  });
  measure(page);
}

/** Null if the page is no article, or does not say that it is one. It drops what is around and within the article. */
export function findArticle({ root, types }: PageTree): Element | null {
  const says = (pattern: RegExp): boolean => [...types].some((type) => pattern.test(type));
  const containers = richestContainers(root);
  const [first] = containers;
  if (!first || says(THREAD_TYPE)) return null;
  const ancestor = commonAncestor(first, containers);
  const isDeclared = says(ARTICLE_TYPE) || lineageOf(first).some((element) => isNamed(element, 'body'));
  if (!isDeclared || ancestor.prose < MIN_ARTICLE_CHARS || areEntries(containers, ancestor)) return null;
  dropAsides(root, containers);
  return widen(ancestor);
}

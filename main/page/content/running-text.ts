// Where a page has most of its running text.
import { linkShare } from './measure.ts';
import { isNamed, signatureOf } from './names.ts';
import { commonAncestor, holds, isHeading, lineageOf, type Element } from './tree.ts';

/** These hold paragraphs of the text that they stand in. */
const FLOW = /^(?:p|pre|blockquote|ul|ol|li|dl|dt|dd|center|table|tbody|tr)$/;
/** What text counts for, against 1, by the name of an element around it. */
const WEIGHT = { comments: 0.05, aside: 0.3, body: 2 };
/** How far above its text the element of a post or a teaser may be. */
const MAX_ENTRY_LEVELS = 8;

export interface RunningText {
  /** The elements whose children are its paragraphs. They are of one kind, as between an article's adverts. */
  parts: Element[];
  first: Element;
  /** The smallest element that holds them all. */
  whole: Element;
}

export const isAside = (element: Element): boolean => isNamed(element, 'extra') || element.landmark === 'sidebar';

/** Text that is broken by `br` is its own container. */
function containerOf(block: Element): Element {
  const isOneParagraph = block.prose === block.ownProse && !block.elements.some(({ name }) => name === 'br');
  let container = isOneParagraph && !isNamed(block, 'body') ? (block.parent ?? block) : block;
  while (container.parent && (FLOW.test(container.name) || !container.isBlock)) container = container.parent;
  return container;
}

function weightOf(element: Element, outer: number): number {
  if (element.isCollapsed || isNamed(element, 'comments')) return Math.min(outer, WEIGHT.comments);
  if (isNamed(element, 'body') && outer > WEIGHT.comments) return WEIGHT.body;
  return isAside(element) ? Math.min(outer, WEIGHT.aside) : outer;
}

export function runningTextOf(page: Element): RunningText | null {
  const groups = new Map<string | Element, { score: number; members: Set<Element> }>();
  function visit(element: Element, weight: number): void {
    if (element.ownProse > 0) {
      const container = containerOf(element);
      const { className, parent } = container;
      const key = className.trim() && parent ? `${signatureOf(parent)} ${className}` : container;
      const group = groups.get(key) ?? { score: 0, members: new Set() };
      group.score += element.ownProse * weight;
      group.members.add(container);
      groups.set(key, group);
    }
    for (const child of element.elements) if (child.prose > 0) visit(child, weightOf(child, weight));
  }
  visit(page, 1);
  let best = { score: 0, members: new Set<Element>() };
  for (const group of groups.values()) if (group.score > best.score) best = group;
  const parts = [...best.members];
  const [first] = parts;
  return first ? { parts, first, whole: commonAncestor(first, parts) } : null;
}

/** What stands in `entry` where `path` leads, if it has text. */
function follow(entry: Element, path: string[]): Element | undefined {
  // The author's column and the post's may begin with the same class.
  let found = [entry];
  for (const step of path)
    found = found.flatMap(({ elements }) => elements.filter((child) => child.chars > 0 && signatureOf(child) === step));
  return found[0];
}

/**
 * Whether the text is that of one among several posts or teasers. Those are built alike, and each has an author, a date
 * or a linked title, as the parts of one article have not.
 */
export function areEntries(text: Element): boolean {
  const lineage = lineageOf(text).slice(0, MAX_ENTRY_LEVELS);
  return lineage.some((entry, level) => {
    const path = lineage.slice(0, level).map(signatureOf).reverse();
    const signature = signatureOf(entry);
    if ([signature, ...path].every((step) => step === 'div.' || step === 'section.')) return false;
    const isEntry = (other: Element): boolean => {
      const body = follow(other, path);
      if (!body) return false;
      if (holds(other, (inner) => isHeading(inner) && linkShare(inner) > 0.9 && !isInPage(inner))) return true;
      return body.chars < other.chars && hasByline(other, body);
    };
    const alike = entry.parent?.elements.filter((other) => other.chars > 0 && signatureOf(other) === signature) ?? [];
    return alike.length > 1 && isEntry(entry) && alike.filter(isEntry).length >= Math.max(2, 0.6 * alike.length);
  });
}

/** A heading of a manual may be a link to itself. */
const isInPage = (heading: Element): boolean => holds(heading, ({ attributes }) => attributes.href?.[0] === '#');

/** A short line outside the text, other than a subheading or a caption. */
function hasByline(element: Element, body: Element): boolean {
  if (element === body || element.chars === 0 || element.name === 'figure' || isNamed(element, 'caption')) return false;
  if (isHeading(element)) return element.linkChars > 0 && !isInPage(element);
  const inner = element.elements;
  const ownChars = inner.reduce((chars, child) => chars - child.chars, element.chars);
  return (ownChars > 0 && element.prose === 0) || inner.some((child) => hasByline(child, body));
}

// The blocks that a site repeats from page to page are its template.
import { measure } from './measure.ts';
import { signatureOf } from './names.ts';
import { descend, isHeading, type Element } from './tree.ts';

/** The hashes of repeated blocks, each of its text and of its place in the page. */
export type Template = ReadonlySet<number>;

export const NO_TEMPLATE: Template = new Set();

/** Two pages with one block may be an article and its teaser, or its print version. */
export const MIN_TEMPLATE_PAGES = 3;
const MIN_TEMPLATE_SHARE = 0.5;
/** A shorter repeated block among a page's own is a label, such as "Parameters" or "Posted by". */
const MIN_NOTICE_CHARS = 40;
/** They stay wherever anything near them does: a board's column heads are the same on every page. */
const STRUCTURE = /^(?:pre|th|thead|dt|dd|caption)$/;

function hashOf(text: string, seed: number): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 32) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return hash;
}

function ownHash(element: Element, seed: number): number {
  let hash = seed;
  for (const child of element.children) {
    if (typeof child === 'string') hash = hashOf(child, hash);
    else if (!child.isBlock && !child.isDropped) hash = ownHash(child, hash);
  }
  return hash;
}

/** Null for a block with no text of its own. */
function blockHash(block: Element): number | null {
  const place = hashOf(signatureOf(block) + (block.parent ? signatureOf(block.parent) : ''), 0x811c9dc5 | 0);
  const hash = ownHash(block, place);
  return hash === place ? null : hash;
}

export function blockHashesOf(page: Element): Set<number> {
  const hashes = new Set<number>();
  descend(page, (element) => {
    const hash = element.isBlock ? blockHash(element) : null;
    if (hash !== null) hashes.add(hash);
  });
  return hashes;
}

/** From the `blockHashesOf` a sample of the site's pages. */
export function learnTemplate(pages: ReadonlySet<number>[]): Template {
  const counts = new Map<number, number>();
  for (const page of pages) for (const hash of page) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  const needed = Math.max(MIN_TEMPLATE_PAGES, MIN_TEMPLATE_SHARE * pages.length);
  return new Set([...counts].flatMap(([hash, count]) => (count >= needed ? [hash] : [])));
}

/** The elements that have text of the page's own, in themselves or below. */
function findOwn(element: Element, template: Template, own: Set<Element>): boolean {
  const hash = element.isBlock ? blockHash(element) : null;
  let hasOwn = hash !== null && !template.has(hash);
  for (const child of element.elements) hasOwn = findOwn(child, template, own) || hasOwn;
  if (hasOwn) own.add(element);
  return hasOwn;
}

function dropRepeated(parent: Element, own: Set<Element>): void {
  const children = parent.elements.filter(({ chars }) => chars > 0);
  const ownChildren = children.filter((child) => own.has(child));
  const repeated = children.filter((child) => child.isBlock && !own.has(child));
  const [first, last] = [
    children.findIndex((child) => own.has(child)),
    children.findLastIndex((child) => own.has(child)),
  ];
  const paragraphChars = (list: Element[]): number =>
    list.reduce((sum, { name, chars }) => sum + (name === 'p' ? chars : 0), 0);
  // Versions of one text share most of its paragraphs.
  const isVersion =
    repeated.filter(({ name }) => name === 'p').length > 2 && paragraphChars(repeated) > paragraphChars(ownChildren);
  const isList = /^(?:ul|ol|dl|table|tbody)$/.test(parent.name) || (parent.name === 'tr' && parent.chars < 300);
  children.forEach((child, at) => {
    if (own.has(child)) return child.name === 'pre' ? undefined : dropRepeated(child, own);
    if (!child.isBlock || isList || STRUCTURE.test(child.name) || (isVersion && !child.linkChars)) return;
    const isNotice = child.chars >= MIN_NOTICE_CHARS || child.linkChars > 0;
    const isLabel = isHeading(child) || !isNotice;
    const isAmongOwn = at > first && at < last;
    if (at > last ? isNotice || first >= 0 : !isLabel && !(isAmongOwn && child.name === 'p')) child.isDropped = true;
  });
  // A heading goes with what it heads.
  children.forEach((child, at) => {
    if (isHeading(child) && !own.has(child) && children[at + 1]?.isDropped) child.isDropped = true;
  });
}

/** A page that has nothing of its own keeps all. */
export function dropTemplate(page: Element, template: Template): void {
  const own = new Set<Element>();
  if (template.size === 0 || !findOwn(page, template, own)) return;
  dropRepeated(page, own);
  measure(page);
}

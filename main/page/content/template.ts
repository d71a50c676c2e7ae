// The blocks that a site repeats from page to page are its template.
import { measure } from './measure.ts';
import { signatureOf } from './names.ts';
import { descend, holds, isHeading, type Element } from './tree.ts';

/** The hashes of repeated blocks, each of its text and of its place in the page. */
export type Template = ReadonlySet<number>;

export const NO_TEMPLATE: Template = new Set();

/** Two pages with one block may be an article and its teaser, or its print version. */
export const MIN_TEMPLATE_PAGES = 3;
const MIN_TEMPLATE_SHARE = 0.5;
/** A shorter repeated block among a page's own is a label, such as "Parameters" or "Posted by". */
const MIN_NOTICE_CHARS = 40;
/** A longer row lays the page out. */
const MAX_ROW_CHARS = 300;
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

export function blockHashesOf(page: Element, counts = (element: Element) => element.isBlock): Set<number> {
  const hashes = new Set<number>();
  descend(page, (element) => {
    const hash = counts(element) ? blockHash(element) : null;
    if (hash !== null) hashes.add(hash);
    return true;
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

/** The kinds of children that are posts, teasers or rows: there are several, each with text of its own. */
function entrySignatures(children: Element[]): Set<string> {
  const [seen, several] = [new Set<string>(), new Set<string>()];
  for (const signature of children.map(signatureOf)) (seen.has(signature) ? several : seen).add(signature);
  for (const plain of ['div.', 'p.', 'td.']) several.delete(plain);
  return several;
}

const paragraphsIn = (elements: Element[]): Element[] => elements.filter(({ name }) => name === 'p');
const charsIn = (elements: Element[]): number => elements.reduce((sum, { chars }) => sum + chars, 0);

/** `isKept` overrules. `inEntry`: an author's name or a date is no template for being on most pages of a small forum. */
function dropRepeated(
  parent: Element,
  own: Set<Element>,
  isKept: (element: Element) => boolean,
  inEntry: boolean,
): void {
  const children = parent.elements.filter(({ chars }) => chars > 0);
  const isOwn = (child: Element): boolean => own.has(child);
  const [first, last] = [children.findIndex(isOwn), children.findLastIndex(isOwn)];
  const entries = entrySignatures(children.filter(isOwn));
  const repeated = paragraphsIn(children.filter((child) => !isOwn(child)));
  // Versions of one text share most of its paragraphs.
  const isVersion = repeated.length > 2 && charsIn(repeated) > charsIn(paragraphsIn(children.filter(isOwn)));
  const isList =
    /^(?:ul|ol|dl|table|tbody)$/.test(parent.name) || (parent.name === 'tr' && parent.chars < MAX_ROW_CHARS);

  function isTemplate(child: Element, at: number): boolean {
    if (!child.isBlock || isList || isKept(child) || (isVersion && child.linkChars === 0)) return false;
    const isShort = child.chars < MIN_NOTICE_CHARS;
    if (inEntry && isShort) return false;
    if (at > last) return true;
    const isAmongOwn = at > first || parent.ownProse > 0;
    if (isAmongOwn && (child.name === 'p' || entries.has(signatureOf(child)))) return false;
    return !isHeading(child) && (!isShort || child.linkChars > 0 || parent.name === 'body');
  }
  children.forEach((child, at) => {
    if (!isOwn(child)) child.isDropped = isTemplate(child, at);
    else if (child.name !== 'pre') dropRepeated(child, own, isKept, inEntry || entries.has(signatureOf(child)));
  });
  // A heading goes with what it heads.
  children.forEach((child, at) => {
    if (isHeading(child) && !isOwn(child) && children[at + 1]?.isDropped) child.isDropped = true;
  });
}

export function isRepeated(block: Element, template: Template): boolean {
  const hash = blockHash(block);
  return hash !== null && template.has(hash);
}

/** A page that has nothing of its own keeps all. */
export function dropTemplate(page: Element, template: Template): void {
  const own = new Set<Element>();
  if (template.size === 0 || !findOwn(page, template, own)) return;
  const withText = [...own].filter(
    (element) => element.isBlock && !isRepeated(element, template) && blockHash(element) !== null,
  );
  // A board shows its list under every post. On a page with no text of its own, the list is the content.
  const isListPage = withText.every(({ ownProse }) => ownProse === 0);
  // "Nothing is planned" is on most pages of a calendar. Where only the heading differs, what it heads is the content.
  const headed = new Set(withText.every(isHeading) ? withText.map(({ parent }) => parent) : []);
  const isKept = (element: Element): boolean =>
    STRUCTURE.test(element.name) ||
    headed.has(element.parent) ||
    (isListPage && holds(element, ({ name }) => name === 'th'));
  dropRepeated(page, own, isKept, false);
  measure(page);
}

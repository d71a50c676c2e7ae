// Chooses the part of a page that is its content. docs/markdown.md gives the steps.
import { findArticle } from './article.ts';
import { dropChrome } from './chrome.ts';
import { measure } from './measure.ts';
import { dropTemplate, type Template } from './template.ts';
import { findAll, isHeading, lineageOf, textIn, type Element, type PageTree } from './tree.ts';
import { trimArticle } from './trim.ts';

/** Later headings are not compared with the title. */
const MAX_HEADLINE_CANDIDATES = 200;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** The longest heading that the title repeats. An `h1` that only names the site links to its home page. */
function headlineOf({ root, title }: PageTree): Element | undefined {
  const inTitle = lettersOf(title);
  const headings = findAll(root, (element) => isHeading(element) && element.chars > 0 && element.chars < 500);
  const repeated = headings.slice(0, MAX_HEADLINE_CANDIDATES).filter((heading) => {
    const letters = lettersOf(textIn(heading));
    return letters.length > 0.4 * inTitle.length && inTitle.includes(letters);
  });
  const [longest] = repeated.sort((one, other) => other.chars - one.chars || one.name.localeCompare(other.name));
  return longest ?? headings.find(({ name, linkChars }) => name === 'h1' && linkChars === 0);
}

/** The one part that the page calls its main one, if most of what is left is there. */
function mainOf(root: Element): Element {
  const mains = findAll(root, ({ landmark, chars }) => landmark === 'main' && chars > 0);
  const [outer] = mains;
  const isOne = outer && mains.every((main) => lineageOf(main).includes(outer));
  return isOne && outer.chars > 0.1 * root.chars ? outer : root;
}

/** Without those that lie in another. */
function outermost(elements: Element[]): Element[] {
  const all = new Set(elements);
  return elements.filter((element) => !lineageOf(element).some((outer) => outer !== element && all.has(outer)));
}

/** The elements to write out, in order. What is to be left out within them is marked as dropped. */
export function mainContentOf(tree: PageTree, template: Template): Element[] {
  const { root, chosen } = tree;
  measure(root);
  if (chosen.length > 0) {
    const parts = outermost(chosen);
    for (const part of parts) dropChrome(part, true);
    return parts;
  }
  const headline = headlineOf(tree);
  dropChrome(root);
  dropTemplate(root, template);
  const article = findArticle(tree);
  if (article) trimArticle(article);
  const body = article ?? mainOf(root);
  if (!headline) return [body];
  const lineage = lineageOf(headline);
  const isShown = lineage.includes(body) && !lineage.slice(0, lineage.indexOf(body)).some(({ isDropped }) => isDropped);
  if (isShown || findAll(body, ({ name, chars }) => name === 'h1' && chars > 0).length > 0) return [body];
  headline.isDropped = false;
  if (lineage.includes(body) && headline.parent)
    headline.parent.children.splice(headline.parent.children.indexOf(headline), 1);
  return [headline, body];
}

// Chooses the part of a page that is its content. docs/markdown.md gives the steps.
import { articleOf, isArticle } from './article.ts';
import { dropChrome } from './chrome.ts';
import { dropMargins } from './margins.ts';
import { measure } from './measure.ts';
import { runningTextOf } from './running-text.ts';
import { dropTemplate, isRepeated, type Template } from './template.ts';
import { findAll, holds, isHeading, lineageOf, textIn, type Element, type PageTree } from './tree.ts';
import { trimArticle } from './trim.ts';

/** Later headings are not compared with the title. */
const MAX_HEADLINE_CANDIDATES = 200;
const MAX_HEADLINE_CHARS = 500;
const HOME = /^(?:https?:\/\/[^/]+)?\/?(?:index\.\w+)?$/;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
const isShown = (element: Element): boolean => !lineageOf(element).some(({ isDropped }) => isDropped);
const isTopHeading = ({ name, chars }: Element): boolean => name === 'h1' && chars > 0;

/** The headings that the title repeats, longest first. One that names the site links to its home page, or is on every page. */
function headlinesOf({ root, title }: PageTree, template: Template, isCandidate = isHeading): Element[] {
  const inTitle = lettersOf(title);
  const leadsHome = ({ attributes: { href } }: Element): boolean => href !== undefined && HOME.test(href);
  return findAll(root, (element) => isCandidate(element) && element.chars > 0 && element.chars < MAX_HEADLINE_CHARS)
    .slice(0, MAX_HEADLINE_CANDIDATES)
    .filter((heading) => {
      const letters = lettersOf(textIn(heading));
      const isInTitle =
        inTitle.startsWith(letters) ||
        (letters.length > 0.4 * inTitle.length && inTitle.includes(letters)) ||
        (heading.name === 'h1' && inTitle !== '' && letters.startsWith(inTitle));
      return letters !== '' && isInTitle && !isRepeated(heading, template) && !holds(heading, leadsHome);
    })
    .sort((one, other) => other.chars - one.chars || one.name.localeCompare(other.name));
}

/** A page with no `h1` may have its headline in a `div` that is named so. */
function markHeadline(tree: PageTree, template: Template): void {
  if (holds(tree.root, isTopHeading) || headlinesOf(tree, template).length > 0) return;
  const isNamedTitle = (element: Element): boolean =>
    /^(?:div|p)$/.test(element.name) &&
    /title|subject/i.test(element.className) &&
    element.linkChars === 0 &&
    !holds(element, ({ isBlock }) => isBlock);
  const [title] = headlinesOf(tree, template, isNamedTitle);
  if (title) title.name = 'h1';
}

/** Without those that lie in another. */
function outermost(elements: Element[]): Element[] {
  const all = new Set(elements);
  return elements.filter((element) => !lineageOf(element).some((outer) => outer !== element && all.has(outer)));
}

/** The part that the page calls its main one, unless it has several or that is nearly empty. */
function mainOf(root: Element): Element {
  const [main, second] = outermost(findAll(root, ({ landmark, chars }) => landmark === 'main' && chars > 0));
  const isFilled = main && (main.chars > 0.1 * root.chars || main.prose > 0 || holds(main, isTopHeading));
  return main && isFilled && !second ? main : root;
}

/** The elements to write out, in order. What is to be left out within them is marked as dropped. */
export function mainContentOf(tree: PageTree, template: Template, url: string): Element[] {
  const { root } = tree;
  measure(root);
  const chosen = outermost(tree.chosen);
  for (const part of chosen) dropChrome(part, { isChosen: true });
  if (chosen.length > 0) return chosen;

  markHeadline(tree, template);
  const headlines = headlinesOf(tree, template);
  dropChrome(root, { headline: headlines[0] });
  dropTemplate(root, template);
  const shownHeadline = headlines.find(isShown);
  const text = runningTextOf(root);
  let body = mainOf(root);
  if (text && isArticle(tree, text, body, url)) trimArticle((body = articleOf(root, text)));
  else dropMargins(body, shownHeadline ?? findAll(body, isTopHeading)[0], text);

  const headline = shownHeadline ?? headlines[0] ?? findAll(root, isTopHeading)[0];
  if (!headline || holds(body, (element) => element === headline || isTopHeading(element))) return [body];
  const siblings = headline.parent?.children ?? [];
  siblings.splice(siblings.indexOf(headline), 1);
  headline.isDropped = false;
  return [headline, body];
}

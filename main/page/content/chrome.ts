// Drops what is no content on any kind of page: menus, the site's header and footer, controls and what is hidden.
import { linkShare, measure } from './measure.ts';
import { isEmbed, isNamed } from './names.ts';
import { descend, holds, isHeading, lineageOf, textIn, type Element } from './tree.ts';

const CONTROLS = new Set(['button', 'dialog', 'label']);
const CONTROL_ROLES = /^(?:dialog|alertdialog|toolbar|tooltip)$/;
const PERMALINK_SIGN = /^[\s\u200b]*(?:[¶#§]|🔗)?[\s\u200b]*$/u;
/** A sidebar within the content that has fewer links than this is a note. */
const MAX_NOTE_LINK_SHARE = 0.5;

const isContent = ({ landmark }: Element): boolean => landmark === 'main' || landmark === 'content';

function isPermalink(element: Element): boolean {
  const { name, chars, attributes } = element;
  if (name !== 'a' || chars > 4 || !attributes.href?.includes('#')) return false;
  return chars > 0 && PERMALINK_SIGN.test(textIn(element));
}

/** The question of an accordion is often a button. */
function isControl(element: Element): boolean {
  if (CONTROL_ROLES.test(element.role)) return true;
  if (!CONTROLS.has(element.name)) return false;
  if (element.name === 'dialog') return true;
  const { parent } = element;
  const isTitle = (parent && isHeading(parent) && parent.chars === element.chars) || isNamed(element, 'panel');
  return !isTitle && !holds(element, isHeading) && !(element.name === 'label' && parent?.name === 'li');
}

/** A closed tab or answer is content. What else is hidden is a menu, a notice, or a label for screen readers. */
function isHidden(element: Element): boolean {
  if (element.name === 'noscript') return true;
  if (!element.isCollapsed) return false;
  if (element.role === 'tabpanel' || isNamed(element, 'panel') || element.name === 'dd') return false;
  return !element.isBlock || element.prose === 0 || linkShare(element) > MAX_NOTE_LINK_SHARE;
}

function isChrome(element: Element, content: Element | undefined): boolean {
  switch (element.landmark) {
    case 'menu':
      // A page's own table of contents, as Sphinx writes it, and an index page that is one list of links.
      return !content || !(/\bcontents\b/.test(element.className) || element.chars > 0.7 * content.chars);
    case 'sidebar':
      return !content || (linkShare(element) > MAX_NOTE_LINK_SHARE && !isNamed(element, 'note'));
    case 'header':
    case 'footer':
      return !content && element.parent?.name !== 'blockquote';
    default:
      return false;
  }
}

/** Whether it is a wrapper of the content, whatever it is called: `<form class="modal">` around the whole page. */
function isWrapper(element: Element, page: Element): boolean {
  if (element.chars > 0.9 * page.chars) return true;
  if (holds(element, ({ landmark, chars }) => landmark === 'main' && chars > 0)) return true;
  const isDeclared = /^(?:nav|footer|aside|dialog)$/.test(element.name) || isNamed(element, 'comments');
  if (isDeclared || element.prose <= 0.5 * page.prose) return false;
  return element.landmark !== 'footer' && element.prose > 400;
}

interface Known {
  /** All of it is content, so a header in it is that of the text and not that of the site. */
  isChosen?: boolean;
  /** A header around it is the text's too, unless it has links. */
  headline?: Element;
}

export function dropChrome(page: Element, { isChosen, headline }: Known = {}): void {
  const ownHeaders = (headline ? lineageOf(headline) : []).filter(
    ({ landmark, linkChars }) => landmark === 'header' && linkChars === 0,
  );
  const within = (parent: Element, content: Element | undefined): void =>
    descend(parent, (element) => {
      // Highlighters give tokens classes such as `comment` and `tag`.
      if (element.name === 'pre' || element.name === 'code') return false;
      const isUnwanted =
        (isChrome(element, content) && !ownHeaders.includes(element)) ||
        isHidden(element) ||
        isControl(element) ||
        isPermalink(element) ||
        (isNamed(element, 'widget') &&
          !holds(element, (inner) => inner.name === 'h1' || inner.name === 'pre' || isEmbed(inner)));
      if (isUnwanted && !isWrapper(element, page)) element.isDropped = true;
      else if (!content && isContent(element)) within(element, element);
      else return true;
      return false;
    });
  within(page, isChosen ? page : undefined);
  measure(page);
}

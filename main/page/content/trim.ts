// Takes out of an article's body what is not its text: captions, links to other articles, and loose ends.
import { linkShare, measure } from './measure.ts';
import { isMaterial } from './margins.ts';
import { isNamed } from './names.ts';
import { descend, findAll, holds, isHeading, textIn, type Element } from './tree.ts';

/** An article that has more links than this is a list of them. */
const MAX_LINK_SHARE = 0.3;
/** Links this long, in a list of nothing else, are the headlines of other articles. */
const MIN_HEADLINE_CHARS = 25;
const REFERENCES = /see also|references|sources|further reading|links|resources|next steps|참고|같이 보기|바깥 고리/i;
const LABEL =
  /^\W*(?:advert(?:isements?)?|anzeige|publicidad\w*|sponsored|광고|story continues below.{0,20}|loading|share(?: this.{0,12})?)\W*$/i;
const POINTER =
  /^\W*(?:related|read (?:more|also|next)|also (?:read|see)|see (?:also|more)|more|watch|recommended|관련 ?기사)\b[^:]{0,20}:/i;

const isImage = ({ name }: Element): boolean => name === 'img';
const isStructure = ({ name }: Element): boolean => /^(?:table|pre|blockquote)$/.test(name);

/** The caption of a photograph becomes its title, so that it does not interrupt the text. */
function foldCaptions(body: Element): void {
  descend(body, (element) => {
    if (isStructure(element)) return false;
    const isCaption = element.name === 'figcaption' || (isNamed(element, 'caption') && !holds(element, isImage));
    if (!isCaption || element.chars > 0.5 * body.chars) return true;
    const figure = element.parent;
    if (figure?.name === 'figure' && figure.children.length < 20 && holds(figure, isStructure)) return false;
    const [image] = figure && figure.chars < 1000 && figure.children.length < 20 ? findAll(figure, isImage) : [];
    if (image) image.attributes.title ??= textIn(element);
    element.isDropped = true;
    return false;
  });
}

function isPointer(element: Element): boolean {
  if (element.chars < 200 && element.chars > 0) {
    const text = textIn(element).trim();
    if (LABEL.test(text) || (element.linkChars > 0 && POINTER.test(text))) return true;
  }
  if (linkShare(element) <= 0.5 || holds(element, (inner) => isStructure(inner) || isMaterial(inner))) return false;
  if (isNamed(element, 'note') || holds(element, ({ attributes }) => attributes.href?.[0] === '#')) return false;
  if (element.name !== 'ul' && element.name !== 'ol') return !/^(?:p|li|h[1-6]|dl|dt|dd)$/.test(element.name);
  return linkShare(element) > 0.9 && element.chars > MIN_HEADLINE_CHARS * element.elements.length;
}

/** "See also" and "Sources" head links that the author chose. */
function dropPointers(parent: Element, body: Element): void {
  let heading = '';
  for (const element of parent.elements) {
    if (isHeading(element)) heading = textIn(element).slice(0, 100);
    if (isStructure(element) || REFERENCES.test(heading)) continue;
    if (element.isBlock && element.prose < 0.5 * body.prose && isPointer(element)) element.isDropped = true;
    else dropPointers(element, body);
  }
}

function dropLastHeadings(body: Element): void {
  const blocks = findAll(
    body,
    (element) => element.isBlock && element.chars > 0 && !holds(element, ({ isBlock, chars }) => isBlock && chars > 0),
  );
  for (let last = blocks.pop(); last && isHeading(last) && body.ownProse === 0; last = blocks.pop())
    last.isDropped = true;
}

export function trimArticle(body: Element): void {
  foldCaptions(body);
  measure(body);
  if (linkShare(body) > MAX_LINK_SHARE || holds(body, ({ name }) => name === 'pre')) return;
  dropPointers(body, body);
  measure(body);
  dropLastHeadings(body);
}

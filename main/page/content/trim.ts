// Takes out of an article's body what is not its text: captions, links to other articles, and loose ends.
import { linkShare, measure } from './measure.ts';
import { isNamed } from './names.ts';
import { descend, findAll, holds, isHeading, textIn, type Element } from './tree.ts';

/** An article that has more links than this is a list of them. */
const MAX_LINK_SHARE = 0.3;
const LABEL = /^\W*(?:advertisements?|sponsored|광고|story continues below.{0,20}|loading|share(?: this.{0,12})?)\W*$/i;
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
  const isBox = !/^(?:p|li|ul|ol|h[1-6]|dl|dt|dd)$/.test(element.name);
  return isBox && linkShare(element) > 0.5 && !holds(element, isStructure);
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
  descend(body, (element) => {
    if (isStructure(element)) return false;
    if (element.isBlock && element.prose < 0.5 * body.prose && isPointer(element)) element.isDropped = true;
    return true;
  });
  measure(body);
  dropLastHeadings(body);
}

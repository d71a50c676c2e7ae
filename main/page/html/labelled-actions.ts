import type { Anchor, LinkList } from '../links.ts';
import { actionOfLabel, actionOfName, COMMAND_FIELD, submissionOfLabel } from '../script/acting.ts';

/** With this many harmless links whose addresses differ from its own only in an id, a label is a title. */
const MIN_OTHER_TITLES = 2;

const mayAct = ({ href, text }: Anchor): boolean => text.length <= 24 && href.includes('?');

/** `<a href="/board?no=7&m=d">삭제</a>`. A page about the word, as `/wiki?title=Delete`, has it in its address. */
function actionOfAnchor({ href, text }: Anchor): string | undefined {
  const { action, isBare } = actionOfLabel(text) ?? {};
  // "Order" and "추천" also head columns to sort by, and name a shop's sections.
  if (!isBare || (action !== 'delete' && action !== 'log out' && !/하기|\bnow\b|add to/i.test(text))) return undefined;
  // A manual's `<a href="/doc?p=77">DELETE</a>`: a keyword, and an address with no room for a command.
  if (/^[A-Z]+$/.test(text.trim()) && action === 'delete' && !href.includes('&') && !actionOfName(href))
    return undefined;
  const word = text.trim().toLowerCase();
  return [word, encodeURIComponent(word).toLowerCase()].some((form) => href.toLowerCase().includes(form))
    ? undefined
    : action;
}

/** The address without its ids. `act=2` is a command, though it is a number. */
function shapeOf(href: string): string {
  return href
    .replace(/#.*/s, '')
    .replace(/([?&])([^?&=]*)=\d+(?=&|$)/g, (whole, mark: string, name: string) =>
      COMMAND_FIELD.test(name) ? whole : mark + name,
    );
}

/** Marks the plain links whose labels say that they act. A post or a manual's page may be titled "DELETE" too. */
export function markLabelledActions(anchors: Anchor[], list: LinkList): void {
  const labelled = anchors.filter(mayAct).flatMap((anchor) => {
    const action = actionOfAnchor(anchor);
    return action ? { anchor, action, shape: shapeOf(anchor.href) } : [];
  });
  if (labelled.length === 0) return;
  const titles = new Map(labelled.map(({ shape }) => [shape, new Set<string>()]));
  for (const { href, text } of anchors) {
    const alike = titles.get(shapeOf(href));
    if (alike && /\p{L}{2}/u.test(text) && !actionOfLabel(text) && !submissionOfLabel(text)) alike.add(text.trim());
  }
  for (const { anchor, action, shape } of labelled) {
    const isTitle = action !== 'log out' && (titles.get(shape)?.size ?? 0) >= MIN_OTHER_TITLES;
    const link = isTitle ? null : list.add(anchor);
    if (link) link.action = action;
  }
}

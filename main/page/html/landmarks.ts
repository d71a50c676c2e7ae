import type { Tag } from './tag.ts';

/** The role of a part of the page. `content` is an article or section; `chosen` matches the content selector. */
export type Landmark = 'menu' | 'header' | 'footer' | 'sidebar' | 'main' | 'content' | 'chosen';

const BY_ELEMENT = new Map<string, Landmark>([
  ['nav', 'menu'],
  ['search', 'menu'],
  ['header', 'header'],
  ['footer', 'footer'],
  ['aside', 'sidebar'],
  ['main', 'main'],
  ['article', 'content'],
  ['section', 'content'],
]);

const BY_ROLE = new Map<string, Landmark>([
  ['navigation', 'menu'],
  ['menu', 'menu'],
  ['menubar', 'menu'],
  ['search', 'menu'],
  ['banner', 'header'],
  ['contentinfo', 'footer'],
  ['complementary', 'sidebar'],
  ['note', 'content'],
  ['doc-footnote', 'content'],
  ['main', 'main'],
  ['article', 'content'],
]);

/** A whole id or class must match: `site-footer` and `nav-bar` do, but `has-sidebar` and `card-header` do not. */
const PREFIX = '(?:site|main|top|bottom|left|right|global|primary|secondary|mobile|sub|side|doc|sphinx|footer|header)';
const SUFFIX = '(?:bar|menu|wrap|wrapper|container|area|inner|links|top|bottom|left|right|\\d)';
const named = (words: string): RegExp =>
  new RegExp(`(?:^|\\s)(?:${PREFIX}[-_]{0,2})?(?:${words})(?:[-_]{0,2}${SUFFIX})?(?:\\s|$)`, 'i');

const BY_NAME: [RegExp, Landmark][] = [
  [named('nav|navi|navigation|navheader|navfooter|menu|breadcrumbs?|pagination|pager|gnb|lnb|snb'), 'menu'],
  [named('header|masthead|banner|topbar|cookie[-_]?(?:banner|notice|consent)'), 'header'],
  [named('footer|page[-_]footer|colophon|copyright'), 'footer'],
  [named('side[-_]?bar|aside|widget[-_]area'), 'sidebar'],
  [/(?:^|\s)(?:article|post|entry|chapter|section|sect\d|appendix|preface)(?:\s|$)/i, 'content'],
];
const ANY_NAME = new RegExp(BY_NAME.map(([pattern]) => pattern.source).join('|'), 'i');

/** Only these are judged by id and class. On a heading or a term, `id=navigation` names the subject. */
const CONTAINERS = new Set(['div', 'ul', 'ol', 'table', 'tr', 'td', 'p', 'form', 'center', 'section']);

export function declaredLandmark({ kind, role }: Tag): Landmark | undefined {
  return (role ? BY_ROLE.get(role) : undefined) ?? (kind.block ? BY_ELEMENT.get(kind.name) : undefined);
}

/** A guess from the element's id and classes. */
export function namedLandmark({ kind, id, className }: Tag): Landmark | undefined {
  if ((!id && !className) || !kind.block || !CONTAINERS.has(kind.name)) return undefined;
  const namesSubject = kind.name === 'section' || /\bsect(?:ion|\d)\b/.test(className);
  const names = id && !namesSubject ? `${id} ${className}` : className;
  return ANY_NAME.test(names) ? BY_NAME.find(([pattern]) => pattern.test(names))?.[1] : undefined;
}

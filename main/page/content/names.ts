// What the classes and ids of elements say about them.
import { LRUCache } from 'lru-cache';
import type { Element } from './tree.ts';

/**
 * `widget`: no content on any page. `extra`: no part of an article, though a list or a thread may consist of such.
 * `body`: an article's text. `panel`: closed until it is pressed. `note`: a box that belongs to the text.
 */
export type NameKind =
  'widget' | 'extra' | 'comments' | 'replies' | 'caption' | 'body' | 'panel' | 'note' | 'thread' | 'files';

const anyOf = (words: string): RegExp =>
  new RegExp(` (?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')}) `);

const PATTERNS: Record<NameKind, RegExp> = {
  widget: anyOf(`share shares sharing sharedaddy sharebar addthis addtoany a2a social socials sns ad ads adv advert
    adverts advertisement advertising adsbygoogle dfp outbrain taboola newsletter cookie cookies consent gdpr breadcrumbs?
    pagination paging docnav skip skipnav popup modal noprint no_print edit_?section headerlink copybutton toolbar
    jump_link comment_respond comment_form commentform`),
  extra: anyOf(`related\\w* recommend\\w* popular trending promo\\w* sponsor\\w* subscri\\w+ signup sign_up cta byline
    authors? bio dateline date time timestamp published updated posted meta metadata postmeta tags? categor(?:y|ies)
    topics? labels sidebar aside rail widget footer nav navigation menu more_stories read_?more more_from read_next
    also next prev previous teasers? banner rating vote likes? follow print login search tools disclaimer copyright
    gallery slideshow carousel slider video player overlay tooltip pull_?quote recirc\\w* feedback contact button btn`),
  comments: anyOf('comments? commentlist disqus respond replies reply discussion'),
  replies: anyOf('replies reply answers'),
  caption: anyOf('captions? credits? figcaption cutline'),
  body: anyOf(`(?:article|entry|post|story|news|blog)_?(?:body|content|text|copy|entry) (?:body|content)_(?:text|copy)
    (?:body|content)_article`),
  note: anyOf('notes? footnotes? admonition callout warning tip caution infobox'),
  thread: anyOf('thread forums? viewtopic postlist'),
  files: anyOf('files? attach\\w* downloads?'),
  panel: anyOf('tabs? tabpanel pane panel accordion collapse collapsible faq answer spoiler toggle details'),
};

/** Classes that file a post under a subject or tell of a layout, such as `tag-social` and `has-sidebar`. */
const DESCRIPTIVE = /(?:^|\s)(?:elementor|tag|category|has|with|without|is|no(?!-?print))-\S+/g;

const known = new LRUCache<string, Set<NameKind>>({ max: 5000 });
const NONE = new Set<NameKind>();

function kindsIn(names: string): Set<NameKind> {
  if (names === '') return NONE;
  let kinds = known.get(names);
  if (!kinds) {
    // Each class ends in a full stop, so that `post body` does not read as `post-body`.
    const words = ` ${names.replace(DESCRIPTIVE, ' ').replace(/\s+/g, ' . ')} `;
    const plain = words
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .replace(/[^a-z\d.]+/g, ' ');
    kinds = new Set((Object.keys(PATTERNS) as NameKind[]).filter((kind) => PATTERNS[kind].test(plain)));
    known.set(names, kinds);
  }
  return kinds;
}

/** An id made from a heading names the subject, as `sharing-state` and `SQL-COMMENT` do. */
function idNamesSubject({ name, className, id }: Element): boolean {
  if (!/^(?:div|ul|ol|table|td|form|aside|footer|section)$/.test(name)) return true;
  return (
    (name === 'section' && id !== 'comments') ||
    /\b(?:(?:ref)?sect(?:ion|\d)|refentry|chapter|table|figure|example)\b/.test(className)
  );
}

export function isNamed(element: Element, kind: NameKind): boolean {
  const { className, id, attributes } = element;
  if (kindsIn(className).has(kind) || kindsIn(attributes.itemprop ?? '').has(kind)) return true;
  return id !== '' && !idNamesSubject(element) && kindsIn(id).has(kind);
}

/** The same for the posts of a thread, though one is `post odd post-17` and the next `post even post-18`. */
export function signatureOf({ name, className }: Element): string {
  const [first = ''] = className.trim().split(/\s/, 1);
  return `${name}.${first.replace(/\d+/g, '')}`;
}

/** A post of a social network that the article quotes. */
export const isEmbed = ({ name, className }: Element): boolean =>
  name === 'blockquote' && /twitter|instagram|tiktok|bluesky|mastodon|reddit/.test(className);

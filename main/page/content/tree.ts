// A page as a tree of the elements that a reader can see. The crawl builds none: this is for exports alone.
import { computeStyle, declarationsOf, DEFAULT_STYLE, hiddenBy, type ComputedStyle } from '../html/computed-style.ts';
import { declaredLandmark, namedLandmark, type Landmark } from '../html/landmarks.ts';
import { StyleSheet } from '../html/style-sheet.ts';
import type { Tag } from '../html/tag.ts';
import { walk, type Visitor } from '../html/walk.ts';
import { MAX_BASE_CHARS, MAX_TEXT_CHARS } from '../limits.ts';
import { toField } from '../text.ts';

/** Past either of these the rest of a page is left out. White space counts, hence the factor. */
const MAX_ELEMENTS = 500_000;
const MAX_SOURCE_CHARS = 2 * MAX_TEXT_CHARS;
/** Of a class or an id. Patterns are tried on them. */
const MAX_NAME_CHARS = 300;

/** Their content is no text of the page. */
const UNSHOWN = new Set(['svg', 'audio', 'video', 'canvas', 'object', 'map', 'link', 'meta', 'base', 'source']);
const KEPT_ATTRIBUTES = `href src alt colspan rowspan start width height type checked itemprop itemtype rel lang alttext
  aria-hidden data-src data-original data-lazy-src data-lang data-language`.split(/\s+/);
const KEPT = new Set(KEPT_ATTRIBUTES);
const SCHEMA_TYPE = /"@type"\s*:\s*(?:\[\s*)?"(\w{1,40})"/g;

export type Node = Element | string;

export class Element {
  readonly children: Node[] = [];
  id = '';
  className = '';
  role = '';
  attributes: Partial<Record<string, string>> = {};
  landmark: Landmark | undefined;
  /** Hidden as a closed tab or menu is, while its parent is not. */
  isCollapsed = false;
  /** It is no part of the content, and nor is anything in it. */
  isDropped = false;
  /** Set by `measure`: the characters in it, those in links, and those in running text. */
  chars = 0;
  linkChars = 0;
  prose = 0;
  /** The part of `prose` that is in no block below it. */
  ownProse = 0;

  constructor(
    /** Changed where the markup does not say what it is, as for code with no `pre`. */
    public name: string,
    readonly isBlock: boolean,
    readonly parent: Element | null,
  ) {}

  /** The children that are elements, and not dropped. */
  get elements(): Element[] {
    return this.children.filter((child): child is Element => typeof child !== 'string' && !child.isDropped);
  }
}

export interface PageTree {
  root: Element;
  title: string;
  description: string;
  base: string | undefined;
  /** What the page says that it is, in lower case: `article` by Open Graph, `newsarticle` by schema.org, `published` if it gives that time. */
  types: Set<string>;
  /** The elements that the operator's content selector matches. */
  chosen: Element[];
}

interface Open {
  /** Null within what is not shown. */
  element: Element | null;
  style: ComputedStyle;
  /** Takes the text of an element that is not shown. */
  sink?: (text: string) => void;
}

class TreeBuilder implements Visitor {
  readonly tree: PageTree = {
    ...{ root: new Element('body', true, null), title: '', description: '' },
    ...{ base: undefined, types: new Set(), chosen: [] },
  };
  private readonly sheet = new StyleSheet();
  private readonly parents: Open[] = [];
  private current: Open = { element: this.tree.root, style: DEFAULT_STYLE };
  private elements = 0;
  private chars = 0;

  constructor(private readonly chosen: ReadonlySet<number> | null) {}

  open(tag: Tag): void {
    const { element: parent, style: inherited } = this.current;
    const { name, nonText, isVoid, block } = tag.kind;
    this.parents.push(this.current);
    if (name === 'meta' || name === 'base') this.readHead(tag);
    if (!parent || nonText || UNSHOWN.has(name) || ++this.elements > MAX_ELEMENTS) {
      this.current = { element: null, style: inherited, sink: parent ? this.sinkOf(tag) : undefined };
      return;
    }
    const css = declarationsOf(tag, this.sheet);
    // Worked out as if the parent were open, so that each element says whether it is itself closed.
    const style = computeStyle(
      tag,
      css,
      inherited.collapsed ? { ...inherited, collapsed: false } : inherited,
      this.sheet,
    );
    const element = new Element(name, block || (!isVoid && name.includes('-') && !this.isInText(parent)), parent);
    element.id = tag.id.slice(0, MAX_NAME_CHARS);
    element.className = tag.className.slice(0, MAX_NAME_CHARS);
    element.role = tag.role;
    element.isCollapsed = style.collapsed;
    const declared = declaredLandmark(tag);
    element.landmark = (!declared || declared === 'content' ? namedLandmark(tag) : undefined) ?? declared;
    if (tag.hasOtherAttributes) element.attributes = tag.attributesAmong(KEPT);
    if (element.attributes.itemtype) this.addType(element.attributes.itemtype.split('/').at(-1));
    if (this.chosen?.has(tag.ordinal)) this.tree.chosen.push(element);
    parent.children.push(element);
    this.current = { element, style };
  }

  close(): void {
    this.current = this.parents.pop() ?? this.current;
  }

  text(text: string): void {
    const { element, style, sink } = this.current;
    if (!element) return sink?.(text);
    if (this.chars >= MAX_SOURCE_CHARS || hiddenBy(style) === 'concealed') return;
    element.children.push(text.slice(0, MAX_SOURCE_CHARS - this.chars));
    this.chars += text.length;
  }

  /** A custom element is taken for a block, unless it stands in a sentence. */
  private isInText({ name, children, isBlock }: Element): boolean {
    const last = children.at(-1);
    return !isBlock || name === 'p' || (typeof last === 'string' && last.trim() !== '');
  }

  private addType(type: string | undefined): void {
    if (type) this.tree.types.add(type.trim().toLowerCase());
  }

  private readHead(tag: Tag): void {
    const [key, content = '', href] = [
      tag.keyword('property') || tag.keyword('name'),
      tag.get('content'),
      tag.get('href'),
    ];
    if (href !== undefined && href.length <= MAX_BASE_CHARS) this.tree.base ??= href;
    if (key === 'og:type') this.addType(content);
    if (key === 'article:published_time') this.addType('published');
    if (key === 'description' || key === 'og:description') this.tree.description ||= toField(content);
  }

  private sinkOf(tag: Tag): Open['sink'] {
    const { name } = tag.kind;
    if (tag.tree !== 'page') return undefined;
    if (name === 'title') return (text) => (this.tree.title ||= toField(text));
    if (name === 'style' && /^(?:all|screen|)$/.test(tag.keyword('media'))) return (text) => this.sheet.add(text);
    if (name !== 'script' || tag.keyword('type') !== 'application/ld+json') return undefined;
    return (json) => {
      for (const [, type] of json.matchAll(SCHEMA_TYPE)) this.addType(type);
    };
  }
}

/** `chosen` holds the ordinals of the elements that the content selector matches. */
export function treeOf(html: string, xhtml = false, chosen: ReadonlySet<number> | null = null): PageTree {
  const builder = new TreeBuilder(chosen);
  walk(html, builder, xhtml);
  return builder.tree;
}

/** Visits what is below `root` and not dropped, parents first. Where `visit` returns false, it goes no deeper. */
export function descend(root: Element, visit: (element: Element) => boolean): void {
  for (const child of root.children) {
    if (typeof child !== 'string' && !child.isDropped && visit(child) && !child.isDropped) descend(child, visit);
  }
}

export function findAll(root: Element, matches: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  descend(root, (element) => {
    if (matches(element)) found.push(element);
    return true;
  });
  return found;
}

export function holds(root: Element, matches: (element: Element) => boolean): boolean {
  return root.children.some(
    (child) => typeof child !== 'string' && !child.isDropped && (matches(child) || holds(child, matches)),
  );
}

/** The element itself, then its parent, and so on. */
export function lineageOf(element: Element): Element[] {
  const lineage: Element[] = [];
  for (let at: Element | null = element; at; at = at.parent) lineage.push(at);
  return lineage;
}

export function commonAncestor(first: Element, others: Element[]): Element {
  const lineage = lineageOf(first);
  const levels = new Map(lineage.map((element, level) => [element, level]));
  let highest = 0;
  for (let at of others) {
    while (!levels.has(at) && at.parent) at = at.parent;
    highest = Math.max(highest, levels.get(at) ?? 0);
  }
  return lineage[highest] ?? first;
}

export function textIn(node: Node): string {
  if (typeof node === 'string') return node;
  return node.isDropped ? '' : node.children.map(textIn).join('');
}

export const isHeading = ({ name }: Element): boolean => name.length === 2 && /^h[1-6]$/.test(name);
